if vim.g.loaded_suasion then
  return
end
vim.g.loaded_suasion = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("Suasion needs Neovim 0.11 or later.", vim.log.levels.ERROR)
  return
end

vim.api.nvim_create_user_command("Suasion", function(call)
  require("suasion.commands").run(call.fargs)
end, {
  nargs = "*",
  bar = true,
  desc = "Coach the argument of this essay",
  complete = function(word, line, column)
    return require("suasion.commands").complete(word, line:sub(1, column))
  end,
})

local group = vim.api.nvim_create_augroup("suasion", {})
local highlights = require("suasion.highlights")
vim.api.nvim_create_autocmd({ "ColorScheme", "VimEnter" }, { group = group, callback = highlights.define })
vim.api.nvim_create_autocmd("OptionSet", { group = group, pattern = "background", callback = highlights.define })
highlights.define()

-- A buffer that had no name when its filetype was set gets one when it is first written.
vim.api.nvim_create_autocmd("BufWritePost", {
  group = group,
  callback = function(event)
    require("suasion.client").attach_if_new(event.buf)
  end,
})

-- Neovim watches no files for a server on Linux.
vim.api.nvim_create_autocmd("BufWritePost", {
  group = group,
  pattern = "suasion.toml",
  callback = function(event)
    require("suasion.client").report_saved(event.match)
  end,
})

vim.lsp.enable("suasion")
-- A plugin manager may load this after the first file is open.
require("suasion.client").attach_all()
