-- Does what an author would with the suspect in the open paper, and prints what Neovim showed.
local seen = {}

local function wait_for(count)
  assert(vim.wait(300000, function() return #vim.diagnostic.get(0) == count end, 20), "no answer")
end

local function ask(method, params)
  local _, response = next(vim.lsp.buf_request_sync(0, method, params, 300000))
  return response.result
end

local function work()
  wait_for(1)
  local found = vim.diagnostic.get(0)[1]
  seen.severity, seen.message = vim.diagnostic.severity[found.severity], found.message
  seen.marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})

  local encoding = vim.lsp.get_client_by_id(1).offset_encoding
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  seen.hover = ask("textDocument/hover", vim.lsp.util.make_position_params(0, encoding)).contents.value

  local here = vim.lsp.util.make_range_params(0, encoding)
  here.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask("textDocument/codeAction", here)[1].edit, encoding)
  wait_for(0)
  seen.repaired = vim.api.nvim_get_current_line()

  vim.api.nvim_buf_set_lines(0, -1, -1, true, { "% pacproof: assume x > 1", "\\[ x < 1 \\]" })
  wait_for(1)
  seen.typed = vim.diagnostic.severity[vim.diagnostic.get(0)[1].severity]
end

local _, trouble = pcall(work)
seen.trouble = trouble
io.stdout:write(vim.fn.json_encode(seen))
vim.cmd("qall!")
