import type { Field, Fields, Snapshot } from '../evaluate/snapshot';
import { basename, relative } from '../files/paths';
import type { Span } from '../files/source-file';
import type { Connector, Member } from '../plugin/model';
import type { ConnectorView, InputView, MemberView, Place, PluginDetail, PluginView, Written } from '../protocol/view';
import type { Report } from './report';

const SYNTAX_RULES = ['manifest-syntax', 'module-syntax'];

/** What the status bar shows of a report and, with `detail`, what the card panel does. */
export function viewOf(report: Report, detail: boolean): PluginView {
  const { root, manifest } = report.plugin;
  return {
    root,
    name: report.redact(manifest.name || manifest.id || basename(root)),
    loads: report.loads,
    errors: report.findings.filter(({ severity }) => severity === 'error').length,
    warnings: report.findings.filter(({ severity }) => severity === 'warning').length,
    reasons: report.reasons.map(({ rule, message, blocksLoad, at }) => ({
      rule,
      message,
      blocksLoad,
      file: relative(root, at.file.path),
      at: placeOf(at),
    })),
    ...(detail && { detail: detailOf(report) }),
  };
}

function detailOf(report: Report): PluginDetail {
  return {
    syntaxBroken: report.reasons.some(({ rule }) => SYNTAX_RULES.includes(rule)),
    manifestAt: placeOf(report.plugin.manifest.file.span(0, 0)),
    connectors: report.plugin.connectors.map((connector) => connectorView(report, connector)),
    cards: report.cards,
  };
}

function connectorView(report: Report, { module, object, id, credential, tools, sources }: Connector): ConnectorView {
  const at = object.at ?? module.file.span(0, 0);
  return {
    key: module.file.path,
    at: placeOf(at),
    card: report.cards.find(({ provider }) => id !== undefined && provider === report.redact(id)),
    id: writtenIn(report, object, 'id', at),
    name: writtenIn(report, object, 'name', at),
    description: writtenIn(report, object, 'description', at),
    credential:
      credential &&
      Array.from(credential.fields, ([key, field]) => ({ key: report.redact(key), ...written(report, field, at) })),
    tools: tools.map((tool) => memberView(report, tool)),
    sources: sources.map((source) => memberView(report, source)),
  };
}

function memberView(report: Report, { kind, name, nameAt, object, at }: Member): MemberView {
  return {
    kind,
    name: { text: name && report.redact(name), at: placeOf(nameAt) },
    description: writtenIn(report, object, 'description', at),
    sideEffectClass: kind === 'tool' ? writtenIn(report, object, 'sideEffectClass', at) : undefined,
    inputs: kind === 'tool' ? inputsOf(report, valueIn(object, 'inputSchema'), at) : [],
  };
}

function inputsOf(report: Report, schema: Snapshot | undefined, toolAt: Span): InputView[] {
  const properties = valueIn(schema, 'properties');
  if (properties?.kind !== 'fields') return [];
  const required = new Set(textsOf(valueIn(schema, 'required')));
  const shown = (texts: string[]): string | undefined => report.redact(texts.join(' | ')) || undefined;
  return Array.from(properties.fields, ([name, { value, keyAt }]) => ({
    name: report.redact(name),
    type: shown(textsOf(valueIn(value, 'enum') ?? valueIn(value, 'type'))),
    required: required.has(name),
    description: shown(textsOf(valueIn(value, 'description'))),
    at: placeOf(keyAt ?? toolAt),
  }));
}

function valueIn(object: Snapshot | undefined, key: string): Snapshot | undefined {
  return object?.kind === 'fields' ? object.fields.get(key)?.value : undefined;
}

function writtenIn(report: Report, object: Fields, key: string, fallback: Span): Written | undefined {
  const field = object.fields.get(key);
  return field && written(report, field, fallback);
}

function written(report: Report, { value, at }: Field, fallback: Span): Written {
  const text = textOf(value);
  return { text: text && report.redact(text), at: placeOf(value.at ?? at ?? fallback) };
}

/** The items of a list, or the value itself. */
function textsOf(value: Snapshot | undefined): string[] {
  const values = value?.kind === 'list' ? value.items.map((item) => item.value) : value ? [value] : [];
  return values.flatMap((each) => textOf(each) ?? []);
}

function textOf(value: Snapshot): string | undefined {
  switch (value.kind) {
    case 'known':
      return String(value.value);
    case 'text':
      return value.parts.map((part) => (typeof part === 'string' ? part : (textOf(part) ?? '…'))).join('');
    case 'choice':
      return value.options[0] && textOf(value.options[0]);
    case 'list':
      return `[${textsOf(value).join(', ')}]`;
    case 'fields':
      return '{…}';
    case 'function':
      return 'a function';
    default:
      return undefined;
  }
}

function placeOf({ file, start, end }: Span): Place {
  return { path: file.path, range: { start: file.positionAt(start), end: file.positionAt(end) } };
}
