--- The life of the one language client: which buffers it takes, its settings, and restarts.
local notify = require("suasion.notify")
local server = require("suasion.server")

local M = { paused = false }

local STOP_TIMEOUT_MS = 3000
local ROOT_MARKERS = { "suasion.toml", ".git" }
local PARAGRAPH_WORDS = 40
local PROJECT_FILES = { "readme", "licen", "copying", "change", "contributing", "todo" }

local told_of_missing_server = false

---@param buffer? integer
---@return vim.lsp.Client?
function M.get(buffer)
  return vim.iter(vim.lsp.get_clients({ name = "suasion", bufnr = buffer })):find(function(client)
    return not client:is_stopped()
  end)
end

---@return table
function M.settings()
  return vim.tbl_get(vim.lsp.config.suasion or {}, "settings", "suasion") or {}
end

--- Whether a buffer is a named file of a prose filetype. Help pages, hover windows and Git's copies are not.
---@param buffer integer
function M.accepts(buffer)
  return vim.bo[buffer].buftype == ""
    and vim.api.nvim_buf_get_name(buffer) ~= ""
    and vim.startswith(vim.uri_from_bufnr(buffer), "file:")
    and vim.list_contains(vim.lsp.config.suasion.filetypes, vim.bo[buffer].filetype)
end

--- A cautious guess, only for whether to mention a missing server. Once it runs, the server decides what is an essay.
local function looks_like_essay(buffer)
  local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer)):lower()
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, 200, false), "\n")
  local is_project_file = vim.iter(PROJECT_FILES):any(function(prefix)
    return vim.startswith(name, prefix)
  end)
  return not is_project_file
    and not text:find("```", 1, true)
    and vim.iter(vim.gsplit(text, "\n%s*\n")):any(function(block)
      return block:find("^%s*%a") and select(2, block:gsub("%S+", "")) >= PARAGRAPH_WORDS
    end)
end

--- The `root_dir` hook. Not calling `start` leaves the buffer alone.
function M.find_root(buffer, start)
  if not M.accepts(buffer) or require("suasion.install").running then
    return
  end
  local executable, problem = server.find(M.settings())
  if executable then
    start(vim.fs.root(buffer, ROOT_MARKERS))
  elseif not told_of_missing_server and looks_like_essay(buffer) then
    told_of_missing_server = true
    -- Later, or the "file opened" message would overwrite it.
    vim.schedule(function()
      notify.info(problem)
    end)
  end
end

--- The `cmd` hook: the server is looked up at each start, as it may have been installed since Neovim began.
function M.spawn(dispatchers)
  return vim.lsp.rpc.start({ assert(server.find(M.settings())), "serve" }, dispatchers)
end

--- Runs the server's command `suasion.action.<name>`.
---@param name string
---@param arguments any[]
---@param client? vim.lsp.Client
function M.act(name, arguments, client)
  client = client or M.get()
  if client then
    client:request("workspace/executeCommand", { command = "suasion.action." .. name, arguments = arguments })
  end
end

---@param path string
function M.report_saved(path)
  local client = M.get()
  if client then
    local change = { uri = vim.uri_from_fname(path), type = vim.lsp.protocol.FileChangeType.Changed }
    client:notify("workspace/didChangeWatchedFiles", { changes = { change } })
  end
end

--- The `include` and `exclude` globs are relative to a workspace folder, and one server has the files of many.
local function add_folder(client, root)
  local uri = root and vim.uri_from_fname(root)
  local is_known = vim.iter(client.workspace_folders or {}):any(function(folder)
    return folder.uri == uri
  end)
  if root and not is_known then
    local folder = { uri = uri, name = root }
    client.workspace_folders = vim.list_extend(client.workspace_folders or {}, { folder })
    client:notify("workspace/didChangeWorkspaceFolders", { event = { added = { folder }, removed = {} } })
  end
end

function M.on_init(client)
  if M.paused then
    M.act("pause", { true }, client)
  end
end

function M.on_attach(client, buffer)
  add_folder(client, vim.fs.root(buffer, ROOT_MARKERS))
  -- Neovim's switch covers every server's hints in the buffer, so it is touched only on request.
  if M.settings().typeLabels == true then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
end

M.on_exit = vim.schedule_wrap(function()
  if not M.get() then
    require("suasion.status").clear()
  end
end)

local function attach(buffer)
  M.find_root(buffer, function(root)
    local config = vim.tbl_extend("force", vim.deepcopy(vim.lsp.config.suasion), { name = "suasion" })
    config.root_dir = root
    vim.lsp.start(config, { bufnr = buffer, reuse_client = config.reuse_client })
  end)
end

---@param buffer integer
function M.attach_if_new(buffer)
  -- 0.11.0 and 0.11.1 cannot say whether the user has disabled a configuration.
  local enabled = not vim.lsp.is_enabled or vim.lsp.is_enabled("suasion")
  if enabled and vim.api.nvim_buf_is_loaded(buffer) and not M.get(buffer) then
    attach(buffer)
  end
end

function M.attach_all()
  vim.iter(vim.api.nvim_list_bufs()):each(M.attach_if_new)
end

function M.stop()
  for _, client in ipairs(vim.lsp.get_clients({ name = "suasion" })) do
    client:stop()
    local stopped = vim.wait(STOP_TIMEOUT_MS, function()
      return vim.lsp.get_client_by_id(client.id) == nil
    end)
    if not stopped then
      client:stop(true)
    end
  end
end

function M.restart()
  M.stop()
  M.attach_all()
end

---@param changes table
function M.configure(changes)
  if vim.tbl_isempty(changes) then
    return
  end
  local previous_path = M.settings().serverPath
  vim.lsp.config("suasion", { settings = { suasion = changes } })
  require("suasion.highlights").show(M.settings().highlights ~= false)
  if M.settings().serverPath ~= previous_path and vim.g.loaded_suasion then
    return M.restart()
  end
  -- A client that is still starting is included: it sends its settings once it is ready.
  for _, client in ipairs(vim.lsp.get_clients({ name = "suasion", _uninitialized = true })) do
    client.settings = vim.deepcopy(vim.lsp.config.suasion.settings)
    if client.initialized then
      client:notify("workspace/didChangeConfiguration", { settings = client.settings })
    end
    if changes.typeLabels ~= nil then
      for buffer in pairs(client.attached_buffers) do
        vim.lsp.inlay_hint.enable(changes.typeLabels == true, { bufnr = buffer })
      end
    end
  end
end

return M
