-- Starts the language servers for this project. It needs Neovim 0.11, with `set exrc` in your own settings.
local root = vim.fs.root(vim.fn.getcwd(), ".luaurc") or vim.fn.getcwd()

vim.filetype.add({
    extension = { rhai = "rhai" },
    pattern = { [vim.pesc(root) .. "/.*%.lua"] = "luau" },
})

vim.lsp.config("luau_lsp", {
    cmd = { "luau-lsp", "lsp", "--flag:LuauSolverV2=true", "--definitions:@moonlet=" .. root .. "/LUAU_TYPES" },
    filetypes = { "luau" },
    root_dir = root,
    settings = { ["luau-lsp"] = { platform = { type = "standard" }, sourcemap = { enabled = false } } },
})
vim.lsp.config("rhai", { cmd = { "rhai", "lsp", "stdio" }, filetypes = { "rhai" }, root_dir = root })

for server, program in pairs({ luau_lsp = "luau-lsp", rhai = "rhai" }) do
    if vim.fn.executable(program) == 1 then
        vim.lsp.enable(server)
    end
end

-- With nvim-dap, `:DapContinue` offers these.
local has_dap, dap = pcall(require, "dap")
if has_dap then
    dap.adapters.moonlet = { type = "executable", command = "PLAYER", args = { "debug" } }
    for _, filetype in ipairs({ "luau", "rhai" }) do
        dap.configurations[filetype] = {
            { type = "moonlet", request = "launch", name = "Play", project = root },
            { type = "moonlet", request = "launch", name = "Test", project = root, test = true },
            { type = "moonlet", request = "attach", name = "Attach", project = root },
        }
    end
end
