--- What the server last said about each buffer, and how to put it in a few words.
local client = require("suasion.client")
local server = require("suasion.server")

local M = {}

---@type table<integer, { status: string, message: string, notes: integer, overrulable: boolean }>
local analyses = {}

local function announce(buffer)
  vim.api.nvim_exec_autocmds("User", { pattern = "SuasionStatus", modeline = false, data = { buffer = buffer } })
  vim.cmd.redrawstatus({ bang = true })
end

--- Not `vim.uri_to_bufnr`, which would bring back a buffer that has just been wiped out.
local function attached_buffer(uri)
  local running = client.get()
  return vim.iter(vim.tbl_keys(running and running.attached_buffers or {})):find(function(buffer)
    return vim.uri_decode(vim.uri_from_bufnr(buffer)) == vim.uri_decode(uri)
  end)
end

function M.record(analysis)
  local buffer = attached_buffer(analysis.uri)
  if buffer then
    analysis.elements = nil
    analyses[buffer] = analysis
    announce(buffer)
  end
end

function M.clear()
  analyses = {}
  announce()
end

---@return string? short
---@return string sentence
local function describe(buffer)
  if not client.accepts(buffer) then
    return nil, "This buffer is not a saved plain text, Markdown, LaTeX or Typst file."
  end
  if require("suasion.install").running then
    return "installing", "The install is under way."
  end
  if not client.get(buffer) then
    local executable, problem = server.find(client.settings())
    if not executable then
      return "not installed", problem
    end
    if vim.tbl_isempty(vim.lsp.get_clients({ name = "suasion", bufnr = buffer, _uninitialized = true })) then
      return "stopped", "The server is not running. Try :Suasion restart, or :checkhealth suasion."
    end
    return "starting", "The server is starting."
  end
  local analysis = analyses[buffer]
  if client.paused then
    return "paused", "Paused. Run :Suasion pause to resume."
  elseif not analysis then
    return "reading", "Reading this file."
  elseif analysis.status ~= "ok" then
    local advice = analysis.overrulable and " Run :Suasion on to analyse it anyway." or ""
    return analysis.status:gsub("-", " "):gsub("english", "English"), analysis.message .. advice
  end
  local count = ("%s note%s"):format(analysis.notes == 0 and "no" or analysis.notes, analysis.notes == 1 and "" or "s")
  return count, ("This essay has %s."):format(count)
end

---@param buffer? integer
---@return string
function M.summary(buffer)
  local short = describe((buffer and buffer ~= 0) and buffer or vim.api.nvim_get_current_buf())
  return short and "Suasion: " .. short or ""
end

---@param buffer integer
---@return string
function M.sentence(buffer)
  return (select(2, describe(buffer)))
end

return M
