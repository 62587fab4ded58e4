--- :checkhealth suasion
local client = require("suasion.client")
local server = require("suasion.server")

local M = {}

local DOCTOR_TIMEOUT_MS = 60000

--- The major and minor version: patch releases keep the protocol.
local function series(text)
  return text:match("%d+%.%d+")
end

local function checkout_version()
  local project = vim.fs.joinpath(server.checkout, "pyproject.toml")
  return vim.uv.fs_stat(project) and table.concat(vim.fn.readfile(project), "\n"):match('\nversion = "(.-)"')
end

local function run(executable, argument)
  local started, process = pcall(vim.system, { executable, argument }, { text = true })
  local result = started and process:wait(DOCTOR_TIMEOUT_MS) or { stderr = tostring(process) }
  return result.code == 0, vim.trim((result.stdout or "") .. (result.stderr or ""))
end

local function check_server(executable)
  local runs, version = run(executable, "--version")
  local wanted = checkout_version()
  if runs and wanted and series(version) ~= series(wanted) then
    vim.health.warn(("The server is %s, but this plugin belongs to %s."):format(version, wanted), "Update the server.")
  end
  local healthy, report = run(executable, "doctor")
  if healthy then
    vim.health.ok("suasion doctor\n" .. report)
  else
    vim.health.error("suasion doctor\n" .. report, "If the server is the private one, run :Suasion install again.")
  end
end

function M.check()
  vim.health.start("Server")
  local executable, source = server.find(client.settings())
  if executable then
    vim.health.ok(("Found through %s: %s"):format(source, executable))
    check_server(executable)
  else
    local installer = require("suasion.install").find_installer()
    vim.health.error(source, installer and ("It will use " .. installer) or "First install uv, or Python 3.11 or later.")
  end

  vim.health.start("Editor")
  vim.health.info(client.get() and "The server is running." or "The server starts when a prose file is opened.")
  vim.health.info("Settings: " .. vim.json.encode(client.settings()))
  if vim.o.termguicolors then
    vim.health.ok("'termguicolors' is on.")
  else
    vim.health.info("'termguicolors' is off, so the tints are the stronger ones of a 256-colour terminal.")
  end
end

return M
