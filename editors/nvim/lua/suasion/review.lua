--- The whole-essay review, in a panel.
local panel = require("suasion.panel")

local M = {}

---@param markdown string
function M.show(markdown)
  -- The server escapes punctuation for Markdown renderers. Here the source is read as it is.
  local readable = markdown:gsub("\\(%p)", "%1")
  panel.fill(panel.open("review", "markdown"), vim.split(vim.trim(readable), "\r?\n"))
end

return M
