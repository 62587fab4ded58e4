--- The plugin's public functions. Calling them is optional: see `:help suasion`.
local M = {}

--- Merges settings into the current ones. A running server takes them at once.
---@param settings? table
function M.setup(settings)
  require("suasion.client").configure(settings or {})
end

--- Text for a statusline: the count of notes or the reason for silence. Empty where Suasion is not at work.
---@param buffer? integer
---@return string
function M.status(buffer)
  return require("suasion.status").summary(buffer)
end

return M
