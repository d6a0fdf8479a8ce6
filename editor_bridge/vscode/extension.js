// Tells VS Code to start `moonlet debug`, which does all the rest.
const { spawnSync } = require("child_process");
const vscode = require("vscode");

exports.activate = (context) => {
    const factory = {
        createDebugAdapterDescriptor({ workspaceFolder }) {
            const executable = vscode.workspace.getConfiguration("moonlet", workspaceFolder).get("executable");
            const cwd = workspaceFolder?.uri.fsPath;
            // VS Code says nothing when an adapter does not start.
            const { error } = spawnSync(executable, ["--version"], { cwd, timeout: 10000 });
            if (error) {
                throw new Error(`Cannot start "${executable}" (${error.code}). Set moonlet.executable to the player's full path.`);
            }
            return new vscode.DebugAdapterExecutable(executable, ["debug"], { cwd });
        },
    };
    context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory("moonlet", factory));
};
