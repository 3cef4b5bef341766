import {
  describe,
  type Fields,
  fieldsOf,
  isOpaque,
  isUsuallyThere,
  knownStrings,
  outlineOf,
  type Snapshot,
  valueOf,
} from '../evaluate';
import { basename, relative } from '../files/paths';
import type { Span } from '../files/source-file';
import { CREDENTIAL_FIELDS } from '../murph/fields';
import { hasCard } from '../plugin/cards';
import { touchesOf } from '../plugin/effects';
import type { Connector, Member } from '../plugin/model';
import { pluginTouches, type Touch } from '../plugin/touches';
import { type Topic, worstFirst } from '../protocol/answers';
import { TOUCH_KINDS } from '../protocol/touches';
import type {
  Answer,
  ConnectorView,
  FindingView,
  InputView,
  MemberView,
  Place,
  PluginDetail,
  PluginView,
  TouchView,
  UseView,
  Written,
} from '../protocol/view';
import type { Finding, Report } from '../check/report';
import { oncePer } from '../text/memoized';
import { findingsByTopic, rulingsOn, statusOf } from './answers';
import { usesIn } from './use';

/** The findings of each answer that the status bar's tooltip has room for. */
const MAX_WITHOUT_DETAIL = 3;

/** What the status bar shows of a report and, with `detail`, what the card panel does. */
export function viewOf(report: Report, detail: boolean): PluginView {
  const { root, manifest } = report.plugin;
  const [findings, useOf] = [findingsByTopic(report), oncePer(usesIn(report))];
  const rulings = rulingsOn(report, findings, useOf);
  const answer = (topic: Topic): Answer => ({
    ...rulings[topic],
    findings: findings[topic]
      .slice(0, detail ? undefined : MAX_WITHOUT_DETAIL)
      .map((each) => findingView(report, each)),
  });
  return {
    root,
    name: report.redact(manifest.name || manifest.id || basename(root)),
    loads: report.loads,
    errors: report.findings.filter(({ severity }) => severity === 'error').length,
    warnings: report.findings.filter(({ severity }) => severity === 'warning').length,
    answers: { loads: answer('loads'), safe: answer('safe'), used: answer('used') },
    ...(detail && { detail: detailOf(report, useOf, findings) }),
  };
}

function findingView(report: Report, { rule, level, message, silencer, at }: Finding): FindingView {
  const file = relative(report.plugin.root, at.file.path);
  return { rule, level, message, isSilenced: silencer !== undefined, file, at: placeOf(report, at) };
}

function detailOf(
  report: Report,
  useOf: (member: Member) => UseView,
  findings: ReturnType<typeof findingsByTopic>,
): PluginDetail {
  const byMember = new Map<Member, Finding[]>();
  for (const finding of Object.values(findings).flat().sort(worstFirst))
    for (const member of finding.members) byMember.set(member, [...(byMember.get(member) ?? []), finding]);
  const viewMember = (member: Member): MemberView =>
    memberView(report, member, useOf(member), byMember.get(member) ?? []);
  const { manifest, connectors } = report.plugin;
  const carded = connectors.filter(hasCard);
  return {
    // A comment, a trailing comma or a byte order mark hides nothing of the manifest from us.
    syntaxBroken:
      manifest.syntaxErrors.some(({ kind }) => kind === 'other') ||
      report.reasons.some(({ rule }) => rule === 'module-syntax'),
    manifestAt: placeOf(report, manifest.file.span(0, 0)),
    connectors: connectors
      .filter(({ presence }) => presence !== 'rarely')
      .map((connector) => ({
        ...connectorView(report, connector, viewMember),
        card: report.cards[carded.indexOf(connector)],
      })),
    cards: report.cards,
    touches: touchViews(report, pluginTouches(report.plugin)),
    otherFindings: findings.none.map((each) => findingView(report, each)),
  };
}

/** Touches of the report's plugin, masked, and in the order of their kinds. */
export function touchViews(report: Report, touches: readonly Touch[]): TouchView[] {
  const { redact, plugin } = report;
  const kinds = Object.keys(TOUCH_KINDS);
  return touches
    .toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind))
    .map(({ kind, name, uses, handlers, places }) => ({
      kind,
      name: redact(name),
      uses: uses.map(redact),
      handlers: handlers.map(redact),
      places: places
        .map((at) => placeOf(report, at))
        .map((place) => ({ ...place, file: relative(plugin.root, place.path) })),
    }));
}

function connectorView(
  report: Report,
  { module, object, credential, tools, sources }: Connector,
  viewMember: (member: Member) => MemberView,
): ConnectorView {
  const at = object.at ?? module.file.span(0, 0);
  return {
    key: module.file.path,
    at: placeOf(report, at),
    id: written(report, object, 'id', at),
    name: written(report, object, 'name', at),
    description: written(report, object, 'description', at),
    // Only the keys that Murph reads: any other may well hold the credential itself.
    credential:
      credential &&
      Object.keys(CREDENTIAL_FIELDS).flatMap((key) => {
        const value = written(report, credential, key, at);
        return value ? { key, ...value } : [];
      }),
    tools: tools.map(viewMember),
    sources: sources.map(viewMember),
  };
}

function memberView(report: Report, member: Member, use: UseView, findings: readonly Finding[]): MemberView {
  const { kind, item, nameAt, object, at, handler } = member;
  const { reads, writes, unverified } = touchesOf(report.plugin, member);
  const masked = (labels: readonly string[]): string[] => labels.map((label) => report.redact(label));
  return {
    kind,
    name: { text: '', ...written(report, object, 'name', at), at: placeOf(report, nameAt) },
    status: statusOf(report, use, findings, writes.length > 0),
    findings: findings.map((each) => findingView(report, each)),
    isRare: !isUsuallyThere(item),
    description: written(report, object, 'description', at),
    sideEffectClass: kind === 'tool' ? written(report, object, 'sideEffectClass', at) : undefined,
    inputs: kind === 'tool' ? inputsOf(report, fieldsOf(valueOf(object, 'inputSchema')), at) : [],
    use: { ...use, text: report.redact(use.text), modes: use.modes && report.redact(use.modes) },
    touches: handler && { reads: masked(reads), writes: masked(writes), unverified: masked(unverified) },
  };
}

function inputsOf(report: Report, schema: Fields | undefined, toolAt: Span): InputView[] {
  const required = new Set(knownStrings(valueOf(schema, 'required')));
  return Array.from(fieldsOf(valueOf(schema, 'properties'))?.fields ?? [], ([name, { value, keyAt }]) => {
    const property = fieldsOf(value);
    const type = valueOf(property, 'enum') ?? valueOf(property, 'type');
    return {
      name: report.redact(name),
      type:
        type &&
        report.redact(type.kind === 'list' ? type.items.map((each) => textOf(each.value)).join(' | ') : textOf(type)),
      required: required.has(name),
      description: property && written(report, property, 'description', toolAt)?.text,
      at: placeOf(report, keyAt ?? toolAt),
    };
  });
}

function written(report: Report, object: Fields, key: string, fallback: Span): Written | undefined {
  const value = valueOf(object, key);
  if (!value) return undefined;
  const at = placeOf(report, value.at ?? object.fields.get(key)?.at ?? fallback);
  return { text: isOpaque(value) ? undefined : report.redact(textOf(value)), at };
}

function textOf(value: Snapshot): string {
  return ['fields', 'list', 'function'].includes(value.kind) ? describe(value) : outlineOf(value);
}

/** Where the author wrote it, which for generated code is in a source. */
export function placeOf({ plugin }: Report, at: Span): Place {
  const { file, start, end } = plugin.builtFrom.locate(at);
  return { path: file.path, range: { start: file.positionAt(start), end: file.positionAt(end) } };
}
