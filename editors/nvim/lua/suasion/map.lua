--- The argument map: the server's outline drawn as a tree, redrawn after each analysis.
local client = require("suasion.client")
local highlights = require("suasion.highlights")
local panel = require("suasion.panel")

local M = {}

local namespace = vim.api.nvim_create_namespace("suasion.map")

---@class suasion.MapRow
---@field branch string The tree's lines to the left of the label.
---@field symbol lsp.DocumentSymbol

---@type suasion.MapRow[]
local rows = {}

local function add_rows(symbols, indent)
  for index, symbol in ipairs(symbols) do
    local last = index == #symbols
    local branch = indent and indent .. (last and "└─ " or "├─ ") or ""
    table.insert(rows, { branch = branch, symbol = symbol })
    local children = type(symbol.children) == "table" and symbol.children or {}
    add_rows(children, indent and indent .. (last and "   " or "│  ") or "")
  end
end

local function row_text(row)
  local detail = type(row.symbol.detail) == "string" and "  " .. row.symbol.detail or ""
  return ((row.branch .. row.symbol.name .. detail):gsub("[\r\n]", " "))
end

--- An outline entry's name begins with its type.
local function tint(map, line, row)
  local first_word = row.symbol.name:match("^%a+") or ""
  for _, kind in ipairs(highlights.types) do
    if kind.name == first_word:lower() then
      local mark = { end_col = #row.branch + #first_word, hl_group = highlights.group(kind.name) }
      vim.api.nvim_buf_set_extmark(map, namespace, line, #row.branch, mark)
    end
  end
end

local function draw(essay, symbols)
  local map = panel.find("map")
  if not map then
    return
  end
  rows = {}
  add_rows(symbols, nil)
  panel.fill(map, #rows > 0 and vim.tbl_map(row_text, rows) or { require("suasion.status").sentence(essay) })
  vim.api.nvim_buf_clear_namespace(map, namespace, 0, -1)
  for index, row in ipairs(rows) do
    tint(map, index - 1, row)
  end
end

local function refresh(essay)
  local running = client.get(essay)
  if running then
    local params = { textDocument = { uri = vim.uri_from_bufnr(essay) } }
    running:request("textDocument/documentSymbol", params, function(problem, symbols)
      if not problem and vim.api.nvim_buf_is_valid(essay) then
        draw(essay, symbols or {})
      end
    end, essay)
  end
end

local function jump(essay)
  local row, running = rows[vim.fn.line(".")], client.get(essay)
  if row and running then
    local location = { uri = vim.uri_from_bufnr(essay), range = row.symbol.selectionRange }
    if vim.fn.win_gotoid(vim.fn.bufwinid(essay)) == 0 then
      vim.cmd.wincmd("p")
    end
    vim.lsp.util.show_document(location, running.offset_encoding, { focus = true })
  end
end

---@param essay integer
function M.open(essay)
  local map = panel.open("map", "suasion-map")
  vim.wo[0][0].wrap = false
  vim.wo[0][0].cursorline = true
  vim.keymap.set("n", "<CR>", function()
    jump(essay)
  end, { buffer = map, desc = "Go to this passage" })
  vim.api.nvim_create_autocmd("User", {
    group = vim.api.nvim_create_augroup("suasion.map", {}),
    pattern = "SuasionStatus",
    callback = function(event)
      if not panel.find("map") then
        return true
      elseif event.data.buffer == essay then
        refresh(essay)
      end
    end,
  })
  refresh(essay)
end

return M
