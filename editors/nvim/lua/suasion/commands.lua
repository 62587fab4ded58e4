--- The subcommands of :Suasion.
local client = require("suasion.client")
local notify = require("suasion.notify")
local status = require("suasion.status")

local M = {}

--- Wraps a subcommand that needs an attached essay: the current buffer or, from a panel, the one beside it.
local function with_essay(run)
  return function()
    local buffer = vim.api.nvim_get_current_buf()
    if vim.b.suasion_panel then
      buffer = vim.iter(vim.fn.tabpagebuflist()):find(client.get) or buffer
    end
    if client.get(buffer) then
      run(buffer)
    else
      notify.info(status.sentence(buffer))
    end
  end
end

local function action(name, argument)
  return with_essay(function(buffer)
    client.act(name, { vim.uri_from_bufnr(buffer), argument })
  end)
end

local function list_notes(buffer)
  local notes = vim.tbl_filter(function(diagnostic)
    return diagnostic.source == "suasion"
  end, vim.diagnostic.get(buffer))
  vim.fn.setloclist(0, {}, " ", { title = "Suasion", items = vim.diagnostic.toqflist(notes) })
  vim.cmd.lwindow()
  notify.info(status.sentence(buffer))
end

local function light_family(buffer)
  vim.lsp.buf.document_highlight()
  vim.api.nvim_create_autocmd({ "CursorMoved", "InsertEnter" }, {
    group = vim.api.nvim_create_augroup("suasion.family", {}),
    buffer = buffer,
    once = true,
    callback = function()
      vim.lsp.util.buf_clear_references(buffer)
    end,
  })
end

local subcommands = {
  review = action("review"),
  on = action("setFile", "on"),
  off = action("setFile", "off"),
  auto = action("setFile", "auto"),
  undo = action("undo"),
  reset = action("reset"),
  map = with_essay(require("suasion.map").open),
  family = with_essay(light_family),
  notes = with_essay(list_notes),
  status = with_essay(function(buffer)
    notify.info(status.sentence(buffer))
  end),
  legend = require("suasion.legend").show,
  install = require("suasion.install").run,
  restart = client.restart,
  highlights = function()
    client.configure({ highlights = client.settings().highlights == false })
  end,
  labels = function()
    client.configure({ typeLabels = not client.settings().typeLabels })
  end,
  pause = function()
    client.paused = not client.paused
    client.act("pause", { client.paused })
    notify.info(client.paused and "Paused." or "Resumed.")
  end,
  log = function()
    vim.cmd("tabedit + " .. vim.fn.fnameescape(vim.lsp.log.get_filename()))
  end,
}

---@param word string
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(word, line)
  if line:find("Suasion%s+%S+%s") then
    return {}
  end
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, word)
  end, vim.tbl_keys(subcommands))
  table.sort(names)
  return names
end

---@param arguments string[]
function M.run(arguments)
  local subcommand = #arguments <= 1 and subcommands[arguments[1] or "status"]
  if subcommand then
    subcommand()
  else
    notify.error("Choose one of: " .. table.concat(M.complete("", ""), ", ") .. ".")
  end
end

return M
