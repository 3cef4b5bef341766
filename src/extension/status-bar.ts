import * as vscode from 'vscode';
import { countsOf, VERDICT_WORDS } from '../protocol/wording';
import type { PluginView } from '../protocol/view';
import type { ActivePlugin } from './active-plugin';
import { COMMANDS } from '../protocol/commands';
import type { Server } from './server';

const MAX_REASONS_IN_TOOLTIP = 5;

type Look = Pick<vscode.StatusBarItem, 'text' | 'tooltip' | 'command' | 'backgroundColor'>;

const STOPPED: Look = {
  text: '$(debug-disconnect) Murph: not checking',
  tooltip: 'The language server has stopped. Click to start it again.',
  command: COMMANDS.restartServer,
  backgroundColor: new vscode.ThemeColor('statusBarItem.warningBackground'),
};

/** Shows the active plugin's verdict, and tells the menus through `murph.inPlugin` whether there is one. */
export function showVerdictInStatusBar(active: ActivePlugin, server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('verdict', vscode.StatusBarAlignment.Left);
  item.name = 'Murph Verdict';
  let wasInPlugin = false;
  const subscription = active.onDidChange(() => {
    const view = active.isBeingEdited ? active.view : null;
    const look = server.state === 'stopped' ? STOPPED : view && lookOf(view);
    if (look) Object.assign(item, look).show();
    else item.hide();
    if (wasInPlugin !== (view !== null)) {
      wasInPlugin = view !== null;
      void vscode.commands.executeCommand('setContext', 'murph.inPlugin', wasInPlugin);
    }
  });
  return vscode.Disposable.from(item, subscription);
}

function lookOf(view: PluginView): Look {
  const { loads, name, reasons, errors, warnings } = view;
  const counts = countsOf({ error: errors, warning: warnings });
  const icon = loads === 'no' || errors ? 'error' : loads === 'unknown' ? 'question' : warnings ? 'warning' : 'pass';
  const listed = reasons.slice(0, MAX_REASONS_IN_TOOLTIP).map(({ file, message }) => `• ${file}: ${message}`);
  if (reasons.length > listed.length) listed.push(`• and ${reasons.length - listed.length} more`);
  return {
    text: `$(${icon}) Murph: ${VERDICT_WORDS[loads].short}${counts && `, ${counts}`}`,
    // Plain text, since it holds the author's words.
    tooltip: [`${name}: ${VERDICT_WORDS[loads].long}.`, ...listed, 'Click to preview the card.'].join('\n'),
    command: COMMANDS.previewCard,
    backgroundColor: loads === 'no' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined,
  };
}
