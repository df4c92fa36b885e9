-- Uses each feature on `rules.td`, and prints what Neovim received.

local function say(text)
  io.stdout:write((text:gsub("\n", " | ")), "\n")
end

local function await_diagnostics(count)
  assert(vim.wait(30000, function() return #vim.diagnostic.get(0) == count end), "timed out")
end

local function ask(method, character)
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(0) },
    position = { line = 2, character = character },
  }
  local _, response = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000))
  return response.result
end

await_diagnostics(1)
local mistake = vim.diagnostic.get(0)[1]
say(("diagnostic %d:%d %s"):format(mistake.lnum, mistake.col, mistake.message))

vim.api.nvim_buf_set_text(0, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, { "FlipOp" })
await_diagnostics(0)
say("after the edit: 0 diagnostics")

local op = ask("definition", 27)
say(("definition %s:%d"):format(vim.fn.fnamemodify(vim.uri_to_fname(op.uri), ":."), op.range.start.line))
local builtin = vim.uri_to_fname(ask("definition", 21).uri)
assert(vim.fn.filereadable(builtin) == 1)
say("built-in definition " .. vim.fn.fnamemodify(builtin, ":t"))

say("hover " .. ask("hover", 27).contents.value)

local items = ask("completion", 29).items
table.sort(items, function(left, right) return left.sortText < right.sortText end)
say("completion " .. items[1].label)

say("outline " .. ask("documentSymbol", 0)[1].name)
