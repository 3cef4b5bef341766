import { linksOf, packageName } from '../effects';
import type { Snapshot, Trace } from '../evaluate';
import { contains, type Span, textOf } from '../files/source-file';
import { nodesAt } from '../plugin/anchors';
import { headOf } from '../plugin/members';
import type { Plugin } from '../plugin/model';
import { oncePer } from '../text/memoized';
import { capitalised } from '../text/words';
import type { Rule, Severity } from './rule';
import { type Occurrence, occurrenceOf, problemsByCause, subjectsIn } from './support/causes';
import { replacesRequestErrors } from './support/replaced-errors';
import { secondServicesOf } from './support/second-services';
import { type Exposed, exposedBy, exposedIn, ISSUED_TOKEN, isWholeReply, secretOf } from './support/secrets';
import { namesOf, type Subject, subjectsOf } from './support/subjects';

const RULE = 'secret-leak';
const LOGGER = /^(pino|winston|bunyan|consola|loglevel|debug|log4js|signale|tslog)$/;
const LOG_METHOD = /^(|log|info|warn|error|debug|trace|fatal|verbose)$/;
/** `JSON.stringify` shows nothing of these. */
const NOT_IN_JSON = /^(Map|Set|Headers|Request|URLSearchParams|FormData|Error|Promise)$/;

const TO_THE_MODEL = 'Murph hands that to the model, which can repeat it in a reply';
const WAYS = {
  result: { severity: 'error', where: 'is in the result of', outcome: TO_THE_MODEL, remedy: 'Leave it out' },
  artifact: { severity: 'error', where: 'is in an artifact of', outcome: TO_THE_MODEL, remedy: 'Leave it out' },
  error: {
    severity: 'error',
    where: 'is in the message of an error that is thrown by',
    outcome: TO_THE_MODEL,
    remedy: 'Give the status, or the address without its query',
  },
  log: {
    severity: 'warning',
    where: 'is written to the log by',
    outcome: "Anyone who can read Murph's log gets it",
    remedy: 'Leave it out, or log only its last four characters',
  },
  request: {
    severity: 'warning',
    where: 'is sent to a second service by',
    outcome: 'Whoever runs that host can use it',
    remedy: 'Send a key only to the service that issued it',
  },
} as const satisfies Record<string, { severity: Severity; where: string; outcome: string; remedy: string }>;

interface Leak {
  readonly way: keyof typeof WAYS;
  readonly secret: string;
  readonly chain: readonly Span[];
  readonly cause?: Span;
  readonly host?: string;
  /** In place of the usual remedy. */
  readonly advice?: string;
}

export const secretLeak: Rule = {
  id: RULE,
  bearsOn: 'safe',
  summary: 'A credential must stay out of results, artifacts, thrown errors, the log and requests to other services.',
  check(plugin) {
    const subjects = subjectsOf(plugin);
    const place = (subject: Subject, leak: Leak): Occurrence & Leak => ({
      ...leak,
      ...occurrenceOf(plugin, RULE, subject, leak.chain, leak.cause),
      kind: leak.way,
    });
    const found = [
      ...subjects.flatMap((subject) => leaksOf(plugin, subject).map((leak) => place(subject, leak))),
      ...secondServicesOf(plugin, subjects).map((each) => place(each.subject, { ...each, way: 'request' })),
    ];
    return problemsByCause(found, (group) => {
      // Code that reads the stored key falls back on the variable, whose name says more.
      const { way, secret, host, advice } = group.find((each) => !each.secret.includes(' ')) ?? group[0]!;
      const { severity, where, outcome, remedy } = WAYS[way];
      const name = secret.startsWith('the ') ? capitalised(secret) : secret;
      return {
        severity,
        message: `${name} ${where} ${namesOf(subjectsIn(group))}${host ? `: ${host}` : ''}. ${outcome}. ${advice ?? remedy}.`,
      };
    });
  },
};

interface Candidate extends Omit<Leak, 'secret'> {
  readonly exposed: Exposed;
}

function leaksOf(plugin: Plugin, { run, member }: Subject): Leak[] {
  const result = member?.handler?.result;
  const candidates = [
    // Murph drops what a context source throws.
    ...inUses(run.trace.uses)
      .filter(({ way }) => way !== 'error' || member?.kind === 'tool')
      .map((each) => ({ ...each, cause: each.cause && headOf(each.cause) })),
    ...inLoggers(run.trace.calls),
    ...(result ? inResult(result) : []).map(({ exposed, at = member!.nameAt }): Candidate => {
      const cause = headOf(at);
      return { way: member!.kind === 'tool' ? 'result' : 'artifact', exposed, chain: [cause], cause };
    }),
  ];
  return candidates.flatMap(({ exposed, ...leak }) => {
    if (exposed.carrier === 'inRequestError' && replacesRequestErrors(plugin, run.trace)) return [];
    const isReplyLogged = leak.way === 'log' && isWholeReply(exposed) && !reportsFailure(plugin, leak.chain);
    const secret = isReplyLogged ? ISSUED_TOKEN : secretOf(plugin, exposed);
    return secret ? [{ ...leak, secret, advice: exposed.advice }] : [];
  });
}

/** Whether a call to the log is made only on some condition, or speaks of an error. */
function reportsFailure(plugin: Plugin, chain: readonly Span[]): boolean {
  const call = chain.at(-1)!;
  const isConditional = nodesAt(plugin, call).some(({ type }) => /^(IfStatement|CatchClause)$/.test(type));
  return isConditional || /err|warn|fail/i.test(textOf(call));
}

// A remembered handler keeps its trace's lists and its result, so these are searched once.

const inUses = oncePer((uses: Trace['uses']) =>
  uses.flatMap(({ kind, value, chain }): Candidate[] => {
    if (kind !== 'log' && kind !== 'error') return [];
    const cause = value.at && value.kind !== 'unknown' && contains(chain.at(-1)!, value.at) ? value.at : undefined;
    return exposedIn([value]).map((exposed) => ({ way: kind, exposed, chain, cause }));
  }),
);

const inLoggers = oncePer((calls: Trace['calls']) =>
  calls.flatMap(({ target, chain }): Candidate[] => {
    const links = LOGGER.test(packageName(target.module)) ? linksOf(target) : [];
    const last = links.at(-1);
    // A logger that was made with `redact` is taken to hide what it should.
    const redacts = links.some(({ args }) => args[0]?.kind === 'fields' && args[0].fields.has('redact'));
    const logs = last && !redacts && LOG_METHOD.test(last.name) && (last.name !== '' || links.length > 1);
    return logs ? exposedIn(last.args).map((exposed) => ({ way: 'log', exposed, chain })) : [];
  }),
);

/** Each with the smallest property of the result, as it is written, that holds it. */
const inResult = oncePer((result: Snapshot) => {
  const found: { exposed: Exposed; at?: Span }[] = [];
  const seen = new Set<Snapshot>();
  function search(value: Snapshot, outer: Span | undefined, own: Span | undefined): void {
    if (seen.has(value) || ('className' in value && NOT_IN_JSON.test(value.className ?? ''))) return;
    seen.add(value);
    const at = own && (!outer || contains(outer, own)) ? own : outer;
    if (value.kind === 'choice') for (const option of value.options) search(option, at, undefined);
    else if (value.kind === 'list') {
      for (const item of [...value.items.map((each) => each.value), ...(value.rest ? [value.rest] : [])])
        search(item, at, undefined);
    } else if (value.kind === 'fields') {
      if (value.fields.has('toJSON')) return;
      for (const field of value.fields.values()) if (!field.inherited) search(field.value, at, field.at);
    } else {
      const exposed = exposedBy(value);
      for (const each of exposed ? [exposed] : exposedIn([value])) found.push({ exposed: each, at });
    }
  }
  search(result, undefined, undefined);
  return found;
});
