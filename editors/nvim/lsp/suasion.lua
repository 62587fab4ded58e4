local client = require("suasion.client")

---@type vim.lsp.Config
return {
  cmd = client.spawn,
  filetypes = { "text", "markdown", "pandoc", "quarto", "rmd", "tex", "plaintex", "typst" },
  root_dir = client.find_root,
  -- One server, and so one copy of the model, for all folders.
  reuse_client = function(running, config)
    return running.name == config.name and not running:is_stopped()
  end,
  capabilities = { experimental = { suasion = true } },
  settings = { suasion = vim.empty_dict() },
  on_init = client.on_init,
  on_attach = client.on_attach,
  on_exit = client.on_exit,
  handlers = {
    ["suasion/analysis"] = function(_, analysis)
      require("suasion.status").record(analysis)
    end,
    ["suasion/review"] = function(_, review)
      require("suasion.review").show(review.markdown)
    end,
  },
}
