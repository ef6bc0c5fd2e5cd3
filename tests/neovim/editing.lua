-- Edits a file as a user would, and looks at what Neovim shows.
local function expect(what, holds)
  assert(vim.wait(60000, holds, 10), 'Neovim never showed ' .. what)
end

local function shows_hint(line, label)
  return function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
      return hint.inlay_hint.position.line == line and hint.inlay_hint.label == label
    end)
  end
end

local path = arg[1] .. '/übung 1.hb'
vim.fn.writefile({ 'let größe = [BR]\r', 'größe + grüße\r', 'import std.games\r', 'tiny(1)\r' }, path)
vim.cmd.edit(vim.fn.fnameescape(path))

expect('the hint 1/2', shows_hint(0, '= 1/2  (Left wins)'))
assert(vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }), 'the set-up does not turn hints on')
expect('the error', function()
  local found = vim.diagnostic.get(0)
  return #found == 1 and found[1].lnum == 1 and found[1].col == #'größe + '
end)
expect('a blue edge', function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 0, #'let größe = [')
  return tokens and tokens[1] and tokens[1].type == 'blueEdge'
end)

vim.cmd('normal! gg$iR')
expect('the hint 1/4', shows_hint(0, '= 1/4  (Left wins)'))

vim.api.nvim_win_set_cursor(0, { 2, #'größe + ' })
vim.lsp.buf.code_action({ context = { only = { 'quickfix' } }, apply = true })
expect('the mended line', shows_hint(1, '= 1/2  (Left wins)'))
expect('no errors', function() return #vim.diagnostic.get(0) == 0 end)

vim.api.nvim_win_set_cursor(0, { 4, 0 })
vim.lsp.buf.definition()
expect('the definition in std', function() return vim.api.nvim_get_current_line():match('^let tiny%(') ~= nil end)
print('Neovim: hints, diagnostics, colours, a quick fix and a definition in std all work\n')
