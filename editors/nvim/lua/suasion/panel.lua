--- A read-only window beside the essay. There is at most one for each name.
local M = {}

local MAX_WIDTH = 60

---@param name string
---@return integer? buffer
function M.find(name)
  return vim.iter(vim.api.nvim_list_bufs()):find(function(buffer)
    return vim.b[buffer].suasion_panel == name
  end)
end

--- Opens the panel, or goes to it.
---@param name string
---@param filetype string
---@return integer buffer
function M.open(name, filetype)
  local buffer = M.find(name)
  if buffer and vim.fn.win_gotoid(vim.fn.win_findbuf(buffer)[1] or 0) == 1 then
    return buffer
  end
  buffer = vim.api.nvim_create_buf(false, true)
  vim.b[buffer].suasion_panel = name
  vim.api.nvim_buf_set_name(buffer, "suasion://" .. name)
  local width = math.min(MAX_WIDTH, math.floor(vim.o.columns * 0.45))
  local window = vim.api.nvim_open_win(buffer, true, { split = "right", width = width })
  vim.bo[buffer].bufhidden = "wipe"
  vim.bo[buffer].filetype = filetype
  local options = { wrap = true, linebreak = true, breakindent = true, conceallevel = 2, concealcursor = "n" }
  for option, value in pairs(options) do
    vim.wo[window][0][option] = value
  end
  for _, option in ipairs({ "number", "relativenumber", "spell", "list" }) do
    vim.wo[window][0][option] = false
  end
  vim.keymap.set("n", "q", "<Cmd>quit<CR>", { buffer = buffer, desc = "Close this panel" })
  return buffer
end

---@param buffer integer
---@param lines string[]
function M.fill(buffer, lines)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
end

return M
