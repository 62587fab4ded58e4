--- Where the server is: the `serverPath` setting, then PATH, then the private environment.
local M = {}

local here = assert(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)))

--- The repository that this plugin was loaded from, five levels above this file.
M.checkout = vim.fs.normalize(vim.fn.fnamemodify(here, ":h:h:h:h:h"))
M.environment = vim.fs.joinpath(vim.fn.stdpath("data"), "suasion", "environment")

---@param name string
---@return string
function M.environment_program(name)
  if vim.fn.has("win32") == 1 then
    return vim.fs.joinpath(M.environment, "Scripts", name .. ".exe")
  end
  return vim.fs.joinpath(M.environment, "bin", name)
end

---@param settings table
---@return string? executable
---@return string source Where it was found, or what is wrong.
function M.find(settings)
  if type(settings.serverPath) == "string" and settings.serverPath ~= "" then
    local chosen = vim.fs.normalize(settings.serverPath)
    if vim.fn.executable(chosen) == 1 then
      return chosen, "the serverPath setting"
    end
    return nil, ("The serverPath setting names %s, which is not an executable."):format(chosen)
  end
  if vim.fn.executable("suasion") == 1 then
    return vim.fn.exepath("suasion"), "PATH"
  end
  if vim.fn.executable(M.environment_program("suasion")) == 1 then
    return M.environment_program("suasion"), "the private environment"
  end
  return nil, "The server is not installed yet. Run :Suasion install, once."
end

return M
