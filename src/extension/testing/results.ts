import * as vscode from 'vscode';
import { basename } from '../../files/paths';
import type { StackFrame } from '../../protocol/run';
import type { TestFailure, TestResult } from '../../protocol/test';
import { uriOf } from '../places';

/** Shows a test's own result together with those of its drills. */
export function showResults(run: vscode.TestRun, item: vscode.TestItem, results: readonly TestResult[]): void {
  for (const result of results) run.appendOutput(outputOf(result), undefined, item);
  const ms = results.reduce((sum, result) => sum + result.ms, 0);
  const messages = results
    .filter(({ status }) => status === 'failed')
    .flatMap((result) => result.failures.map((failure) => messageOf(failure, result)));
  if (messages.length > 0) run.failed(item, messages, ms);
  else run.passed(item, ms);
}

/** It stands where the author's code threw, or else at the part of the recording that it is about. */
function messageOf(failure: TestFailure, { drill, path }: TestResult): vscode.TestMessage {
  const { expected, actual, line = 1, stack = [] } = failure;
  const text = drill ? `With ${drill}: ${failure.message}` : failure.message;
  const message =
    expected === undefined || actual === undefined
      ? new vscode.TestMessage(text)
      : vscode.TestMessage.diff(text, expected, actual);
  const own = stack.find((frame) => !frame.path.includes('/node_modules/'));
  message.location = own
    ? new vscode.Location(uriOf(own.path), positionOf(own))
    : new vscode.Location(uriOf(path), new vscode.Position(line - 1, 0));
  message.stackTrace = stack.map(
    (frame) => new vscode.TestMessageStackFrame(frame.name ?? frame.file, uriOf(frame.path), positionOf(frame)),
  );
  return message;
}

function positionOf({ line, column }: StackFrame): vscode.Position {
  return new vscode.Position(line - 1, column - 1);
}

/** For a terminal, which needs CRLF and would obey the control characters in a service's data. */
function outputOf({ root, name, drill, status, failures, warnings, console }: TestResult): string {
  const details = [
    ...failures.map(({ message }) => message),
    ...warnings.map((message) => `Warning: ${message}`),
    // Each drill would repeat what the test itself printed.
    ...(drill && status !== 'failed' ? [] : console.map(({ text }) => text.replace(/\r?\n$/, ''))),
  ];
  const lines = [
    `${basename(root)} ${name}${drill ? ` with ${drill}` : ''}: ${status}`,
    ...details.flatMap((text) => text.split(/\r?\n/)).map((line) => `  ${line}`),
  ];
  return lines.map((line) => `${line.replace(/(?!\t)\p{Cc}/gu, '\uFFFD')}\r\n`).join('');
}
