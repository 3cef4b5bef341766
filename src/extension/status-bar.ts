import * as vscode from 'vscode';
import { type Level, type Topic, TOPICS } from '../protocol/answers';
import { countsOf, headlineOf } from '../protocol/wording';
import type { PluginView } from '../protocol/view';
import type { ActivePlugin } from './active-plugin';
import { COMMANDS } from '../protocol/commands';
import type { Server } from './server';

const MAX_FINDINGS_IN_TOOLTIP = 3;
const ICONS: Record<Level, string> = { no: 'error', warning: 'warning', unknown: 'question', yes: 'pass' };

type Look = Pick<vscode.StatusBarItem, 'text' | 'tooltip' | 'command' | 'backgroundColor'>;

const STOPPED: Look = {
  text: '$(debug-disconnect) Murph: not checking',
  tooltip: 'The language server has stopped. Click to start it again.',
  command: COMMANDS.restartServer,
  backgroundColor: new vscode.ThemeColor('statusBarItem.warningBackground'),
};

/** Shows the worst of the active plugin's answers, and tells the menus through `murph.inPlugin` whether there is one. */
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
  const { level, label } = headlineOf(view);
  const counts = countsOf({ error: view.errors, warning: view.warnings });
  return {
    text: `$(${ICONS[level]}) Murph: ${label}${counts && `, ${counts}`}`,
    // Plain text, since it holds the author's words.
    tooltip: [view.name, ...answerLines(view), 'Click to preview the card.'].join('\n'),
    command: COMMANDS.previewCard,
    backgroundColor: level === 'no' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined,
  };
}

function answerLines({ answers }: PluginView): string[] {
  return Object.entries(answers).flatMap(([topic, { word, text, findings }]) => [
    `${TOPICS[topic as Topic]} ${word}. ${text}`,
    ...findings
      .filter(({ level }) => level !== 'yes')
      .slice(0, MAX_FINDINGS_IN_TOOLTIP)
      .map(({ file, message }) => `• ${file}: ${message}`),
  ]);
}
