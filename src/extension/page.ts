import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Gives a panel its icon and its page, which is free of the author's text: that arrives by message, as text nodes. */
export function showPage(panel: vscode.WebviewPanel, extension: vscode.Uri, bundle: string, title: string): void {
  const { webview } = panel;
  const asset = (path: string): vscode.Uri => vscode.Uri.joinPath(extension, path);
  const address = (type: string): vscode.Uri => webview.asWebviewUri(asset(`dist/${bundle}.${type}`));
  const nonce = randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  panel.iconPath = { light: asset('media/card-light.svg'), dark: asset('media/card-dark.svg') };
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [asset('dist')] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="stylesheet" href="${address('css')}">
  </head>
  <body>
    <div id="page"></div>
    <script nonce="${nonce}" src="${address('js')}"></script>
  </body>
</html>`;
}

/** Shows a panel in its own column. In any other it would arrive as a preview tab, which the next file replaces. */
export function bringBack(panel: vscode.WebviewPanel, preserveFocus = false): void {
  panel.reveal(panel.viewColumn, preserveFocus);
}

/**
 * After a reload, a covered panel is only a tab until the user picks it, and cannot be revealed. Closes that tab, and
 * gives its column for a new panel to take.
 */
export function takeOverTab(viewType: string): vscode.ViewColumn | undefined {
  const tab = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .find(
      ({ input, isActive }) =>
        !isActive && input instanceof vscode.TabInputWebview && input.viewType.endsWith(viewType),
    );
  if (tab) void vscode.window.tabGroups.close(tab, true);
  return tab?.group.viewColumn;
}
