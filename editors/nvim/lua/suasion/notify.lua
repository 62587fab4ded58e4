--- Messages that say whom they are from.
local M = {}

---@param message string
function M.info(message)
  vim.notify("Suasion: " .. message, vim.log.levels.INFO)
end

---@param message string
function M.error(message)
  vim.notify("Suasion: " .. message, vim.log.levels.ERROR)
end

return M
