--- Soft backgrounds for the element types, mixed from each type's hue and the colour scheme's own background.
local M = {}

--- `light` and `dark` are the hue's share of the mix; `cterm` is for 256-colour terminals.
M.types = {
  { name = "lead", hue = 0x8c8c8c, light = 0.17, dark = 0.24, cterm = { light = 254, dark = 237 } },
  { name = "position", hue = 0x0072b2, light = 0.28, dark = 0.50, cterm = { light = 153, dark = 18 } },
  { name = "claim", hue = 0x009e73, light = 0.22, dark = 0.30, cterm = { light = 158, dark = 22 } },
  { name = "counterclaim", hue = 0xd55e00, light = 0.21, dark = 0.30, cterm = { light = 223, dark = 52 } },
  { name = "rebuttal", hue = 0xcc79a7, light = 0.26, dark = 0.28, cterm = { light = 225, dark = 53 } },
  { name = "evidence", hue = 0xe6b800, light = 0.15, dark = 0.13, cterm = { light = 230, dark = 58 } },
  { name = "conclusion", hue = 0x56b4e9, light = 0.17, dark = 0.17, cterm = { light = 195, dark = 23 } },
}

-- For a scheme that leaves the background to the terminal.
local USUAL_BACKGROUND = { light = 0xffffff, dark = 0x1c1c1c }

local shown = true
local last_defined = {}

---@param type_name string
---@return string
function M.group(type_name)
  return "Suasion" .. type_name:gsub("^%l", string.upper)
end

local function mix(hue, ground, share)
  local mixed = 0
  for _, place in ipairs({ 0x10000, 0x100, 1 }) do
    local from, to = math.floor(ground / place) % 256, math.floor(hue / place) % 256
    mixed = mixed + math.floor(from + (to - from) * share + 0.5) * place
  end
  return mixed
end

function M.define()
  local shade = vim.o.background
  local ground = vim.api.nvim_get_hl(0, { name = "Normal", link = false }).bg or USUAL_BACKGROUND[shade]
  for _, kind in ipairs(M.types) do
    local group = M.group(kind.name)
    local current = vim.api.nvim_get_hl(0, { name = group })
    -- `default = true` would keep our own stale mix after a change of background. Only others' definitions stay.
    if vim.tbl_isempty(current) or vim.deep_equal(current, last_defined[group]) then
      vim.api.nvim_set_hl(0, group, { bg = mix(kind.hue, ground, kind[shade]), ctermbg = kind.cterm[shade] })
      last_defined[group] = vim.api.nvim_get_hl(0, { name = group })
    end
    vim.api.nvim_set_hl(0, "@lsp.type." .. kind.name, shown and { link = group } or {})
  end
end

---@param visible boolean
function M.show(visible)
  shown = visible
  M.define()
end

return M
