--- Builds the private environment from the plugin's own checkout, with uv or with Python's venv and pip.
local notify = require("suasion.notify")
local server = require("suasion.server")

local M = { running = false }

local PYTHON_NAMES = { "python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11" }
-- Debian and Ubuntu ship Python without ensurepip, and it then cannot make an environment.
local PYTHON_CHECK = "import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11))"

---@return string? program
function M.find_installer()
  if vim.fn.executable("uv") == 1 then
    return "uv"
  end
  return vim.iter(PYTHON_NAMES):find(function(name)
    return vim.fn.executable(name) == 1 and vim.system({ name, "-I", "-c", PYTHON_CHECK }):wait().code == 0
  end)
end

--- The install is editable, so updating the plugin updates the server and the model with it.
local function commands_for(installer)
  local environment, checkout = server.environment, server.checkout
  if installer == "uv" then
    return { "uv", "venv", "--no-project", "--python", ">=3.11", environment },
      { "uv", "pip", "install", "--compile-bytecode", "--python", environment, "--editable", checkout }
  end
  return { installer, "-I", "-m", "venv", environment },
    { server.environment_program("python"), "-I", "-m", "pip", "install", "--editable", checkout }
end

local function fail(details)
  M.running = false
  vim.fn.delete(server.environment, "rf")
  notify.error("The install failed. It needs the internet this once.\n" .. vim.trim(details))
end

local function run_step(title, command, on_success)
  notify.info(title)
  local on_exit = vim.schedule_wrap(function(result)
    if result.code == 0 and result.signal == 0 then
      on_success()
    else
      fail(result.stderr)
    end
  end)
  local started, problem = pcall(vim.system, command, { text = true, cwd = server.checkout }, on_exit)
  if not started then
    fail(tostring(problem))
  end
end

function M.run()
  if M.running then
    return notify.info("The install is under way.")
  end
  if not vim.uv.fs_stat(vim.fs.joinpath(server.checkout, "engine", "suasion")) then
    return notify.error("The plugin was copied out of its repository, so there is no server to install from.")
  end
  local installer = M.find_installer()
  if not installer then
    return notify.error("Install uv, or Python 3.11 or later with its venv module, and run :Suasion install again.")
  end
  local client = require("suasion.client")
  local create, install = commands_for(installer)
  M.running = true
  client.stop()
  vim.fn.delete(server.environment, "rf")
  run_step("Preparing Python (step 1 of 2).", create, function()
    run_step("Downloading libraries (step 2 of 2). You can keep writing.", install, function()
      M.running = false
      notify.info("Installed.")
      client.attach_all()
    end)
  end)
end

return M
