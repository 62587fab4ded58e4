--- What each tint means.
local highlights = require("suasion.highlights")

local M = {}

local MEANINGS = {
  lead = "Catches the reader's attention and points to the position.",
  position = "Your stance on the question: what the whole essay argues.",
  claim = "A reason that supports the position.",
  counterclaim = "An objection that a fair reader might raise.",
  rebuttal = "Your answer to that objection.",
  evidence = "Facts, examples, sources and reasoning that back a point.",
  conclusion = "What the argument has established.",
}

function M.show()
  local chunks = {}
  for index, kind in ipairs(highlights.types) do
    table.insert(chunks, { (" %-13s"):format(kind.name), highlights.group(kind.name) })
    table.insert(chunks, { " " .. MEANINGS[kind.name] .. (index < #highlights.types and "\n" or "") })
  end
  vim.api.nvim_echo(chunks, false, {})
end

return M
