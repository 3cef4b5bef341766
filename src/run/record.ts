import { fromNative } from '../files/native-path';
import { relative } from '../files/paths';
import { RESULT_LIMIT, SOURCE_TIMEOUT_MS } from '../murph/running';
import { MASK } from '../plugin/secrets';
import { error } from '../protocol/remark';
import type { Call, StackFrame, Output, Remark, RunRecord, Runtime, SentRequest } from '../protocol/run';
import { clipped } from '../text/words';
import { TOO_SLOW } from './child/flags';
import { type Ending, explain } from './ending';
import { framesIn, type NativeFrame } from './frames';
import type { Event, Settled } from './job';
import { secretsInText } from './secrets/in-text';
import { leakFlags } from './secrets/leaks';
import { Masker } from './secrets/masker';
import type { Secret } from './secrets/secret';
import { stoppedCalls, writtenCalls } from './stop-record';
import { turnRecord } from './turn-record';
import { withheldRemarks } from './variables';

const MAX_SHOWN = { output: 50_000, message: 4_000, frames: 12, depth: 100 };

type Of<Kind extends Event['kind']> = Extract<Event, { kind: Kind }>;

export interface Setting {
  /** With its links resolved, as in Node's stacks. */
  readonly root: string;
  /** The runner's bundle, whose frames mean nothing to the author. */
  readonly script: string;
  readonly runtime: Runtime;
  readonly timeoutMs: number;
  readonly secrets: readonly Secret[];
  /** The variables that the author was asked for, or that were looked for in the environment. */
  readonly offered: readonly string[];
  /** Moves a frame in generated code to its source. */
  locate(frame: NativeFrame): NativeFrame;
  /** Masks the secrets that are written in the plugin's code. */
  redact(text: string): string;
}

/** Gathers the child's events. It is the one place where their text is masked for showing. */
export class Recorder {
  readonly masker: Masker;
  readonly #events = new Map<Event['kind'], Event[]>();
  readonly #startedAt = Date.now();
  readonly #calledAt = new Map<number, number>();
  #ranMs: number | undefined;

  constructor(private readonly setting: Setting) {
    this.masker = new Masker(setting.secrets);
  }

  add(event: Event): void {
    if (event.kind === 'secret') return void this.masker.add(event.secret);
    if (event.kind === 'ran') return void (this.#ranMs = event.ms);
    for (const secret of secretsShownIn(event)) this.masker.add(secret);
    if (event.kind === 'call') this.#calledAt.set(event.id, this.#elapsed());
    if (!this.#events.has(event.kind)) this.#events.set(event.kind, []);
    this.#events.get(event.kind)!.push(event);
  }

  /** Without an ending it shows only what is under way, since a later request may yet reveal a secret to mask. */
  record(ending?: Ending): RunRecord {
    const { version, origin } = this.setting.runtime;
    const settled = new Map(this.all('settled').map((event) => [event.id, event]));
    const calls = this.all('call').map((event) => this.#call(event, settled.get(event.id), ending));
    const masks = {
      text: (text: string) => this.#text(text, Infinity),
      message: (text: string) => this.#message(text),
      json: (json: string) => this.#json(json),
      frames: (stack: string) => this.#frames(stack),
    };
    const stopped = stoppedCalls(this.all('stopped'), masks);
    const skipped = this.all('skipped').map(({ skipped: { kind, name, reason } }) => ({
      kind,
      name: this.#name(name),
      reason: this.#message(reason),
    }));
    const unset = this.all('unset').map(({ name }) => name);
    const problems = ending ? this.#problems(ending) : [];
    const hasFailed =
      [...problems, ...calls.flatMap(({ flags }) => flags)].some(({ severity }) => severity === 'error') ||
      calls.some(({ error, ms }) => error || ms === undefined);
    const statuses = {
      running: !ending,
      cancelled: ending?.kind === 'cancelled',
      stopped: stopped.length > 0,
      invalid: this.all('invalid').length > 0,
      failed: hasFailed,
      skipped: calls.length === 0,
      passed: true,
    };
    const status = (Object.keys(statuses) as RunRecord['status'][]).find((each) => statuses[each])!;
    return {
      ok: status === 'passed',
      status,
      runtime: { version, origin },
      ms: this.#elapsed(),
      problems: status === 'failed' ? [...problems, ...withheldRemarks(unset, this.setting.offered)] : problems,
      stopped,
      written: writtenCalls(this.all('written'), masks.text),
      skills: this.all('selected').flatMap(({ skills }) => skills.map((name) => this.#name(name))),
      skipped,
      calls,
      ...turnRecord(
        this.all('turn').map(({ progress }) => progress),
        masks,
        ending !== undefined,
      ),
      requests: this.#requests(),
      console: ending ? this.#console() : [],
    };
  }

  /** The events as they came, with nothing masked. */
  all<Kind extends Event['kind']>(kind: Kind): Of<Kind>[] {
    return (this.#events.get(kind) ?? []) as Of<Kind>[];
  }

  /** Without the time spent paused in a debugger. */
  #elapsed(): number {
    return this.#ranMs ?? Date.now() - this.#startedAt;
  }

  /** Masked before it is cut, since half a secret would not be found. */
  #text(text: string, limit = MAX_SHOWN.message): string {
    return clipped(this.setting.redact(this.masker.mask(text)), limit);
  }

  /** For a sentence of the kit's own. */
  #message(text: string): string {
    return clipped(this.setting.redact(this.masker.maskMessage(text)), MAX_SHOWN.message);
  }

  /** For a name or a path, which can share a word with a weak secret. */
  #name(name: string): string {
    return this.setting.redact(this.masker.maskWhole(name));
  }

  #data(value: unknown, depth = 0): unknown {
    if (depth > MAX_SHOWN.depth) throw new RangeError('too deep');
    if (Array.isArray(value)) return value.map((item) => this.#data(item, depth + 1));
    if (isBufferJson(value) && this.#holdsSecret(Buffer.from(value.data).toString())) return MASK;
    if (typeof value === 'object' && value !== null)
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [this.#text(key), this.#data(item, depth + 1)]),
      );
    if (typeof value !== 'string' && typeof value !== 'number') return value;
    const masked = this.#text(String(value), Infinity);
    return masked === String(value) ? value : masked;
  }

  #holdsSecret(text: string): boolean {
    return this.#text(text, Infinity) !== text;
  }

  #json(json: string | undefined): unknown {
    try {
      return json && this.#data(JSON.parse(json));
    } catch {
      return this.#text(json!, RESULT_LIMIT);
    }
  }

  #frames(stack: string): StackFrame[] {
    const { root, script } = this.setting;
    const frames = framesIn(stack)
      .filter(({ path }) => path !== script)
      .map(this.setting.locate);
    // A library's frames are kept only up to the author's first.
    const first = frames.findIndex(({ path }) => !path.includes('node_modules'));
    return frames
      .filter(({ path }, index) => first < 0 || index === first - 1 || !path.includes('node_modules'))
      .slice(0, MAX_SHOWN.frames)
      .map(({ name, path: native, line, column }) => {
        const path = this.#name(fromNative(native));
        return { name: name && this.#name(name), path, file: relative(root, path), line, column };
      });
  }

  #call({ id, handler: kind, name, input }: Of<'call'>, settled: Settled | undefined, ending?: Ending): Call {
    const isLate = ending && kind === 'source' && this.#elapsed() - this.#calledAt.get(id)! > SOURCE_TIMEOUT_MS;
    const { ms, isGivenUp } = settled ?? {};
    const { json, length, thrown, flags = isLate ? [TOO_SLOW] : [] }: Partial<Settled> = (ending && settled) ?? {};
    return {
      kind,
      name: this.#name(name),
      input: this.#json(JSON.stringify(input)),
      ms,
      isGivenUp,
      result: this.#json(json),
      length,
      error: thrown && { message: this.#text(thrown.message), stack: this.#frames(thrown.stack) },
      ...(thrown?.isStop && { isStopped: true }),
      flags: [
        ...flags.map(({ severity, message }) => ({ severity, message: this.#message(message) })),
        ...leakFlags(this.masker, kind, json, thrown?.message.split('\nCaused by ')[0]),
      ],
    };
  }

  #problems(ending: Ending): Remark[] {
    const remarks = this.all('remark')
      // The stopped call says it better.
      .filter(({ thrown }) => !thrown?.isStop)
      .map(({ severity, message, thrown }): Remark => ({
        severity,
        message: `${this.#message(message)}\n${this.#text(thrown?.message ?? '')}`.trim(),
        stack: thrown && this.#frames(thrown.stack),
      }));
    const invalid = this.all('invalid').map(({ message }) => this.#message(message));
    const settled = new Set(this.all('settled').map(({ id }) => id));
    const isToolPending = this.all('call').some(({ id, handler }) => handler === 'tool' && !settled.has(id));
    const all = [
      ...[explain(ending, this.setting.timeoutMs, isToolPending) ?? [], invalid].flat().map(error),
      ...remarks,
    ];
    return distinct(all, ({ message }) => message);
  }

  #requests(): SentRequest[] {
    const responses = new Map(this.all('response').map((event) => [event.id, event]));
    return this.all('request').map(({ id, method, url, by, allowedBy }) => {
      const { status, error, ms } = responses.get(id) ?? {};
      return {
        method,
        url: this.#text(url),
        by: by && this.#name(by),
        allowedBy,
        status,
        error: error && this.#text(error),
        ms,
      };
    });
  }

  /** A secret may be written in pieces, so neighbours are joined before they are masked. */
  #console(): Output[] {
    const joined: { stream: Output['stream']; text: string }[] = [];
    for (const { stream, text } of this.all('output')) {
      // A line that is still open goes on, whatever the other stream wrote meanwhile.
      const open = joined
        .slice(-2)
        .find((each) => each.stream === stream && (each === joined.at(-1) || !each.text.endsWith('\n')));
      if (open) open.text += text;
      else joined.push({ stream, text });
    }
    let room = MAX_SHOWN.output;
    return joined.flatMap(({ stream, text }) => {
      if (room <= 0) return [];
      const shown = this.#text(text, room);
      room -= shown.length;
      return { stream, text: room > 0 ? shown : `${shown}\n(The rest of the output is not shown.)\n` };
    });
  }
}

/** A token can also come from a file or a command, and is then first seen in what the connector gives or prints. */
function secretsShownIn(event: Event): Secret[] {
  const texts =
    event.kind === 'output' ? [event.text] : event.kind === 'settled' ? [event.json, event.thrown?.message] : [];
  return texts
    .flatMap((text = '') => secretsInText(text, 'the output'))
    .map((secret) => ({ ...secret, isCredential: false }));
}

function isBufferJson(value: unknown): value is { data: number[] } {
  const { type, data } = Object(value) as { type?: unknown; data?: unknown };
  return type === 'Buffer' && Array.isArray(data);
}

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
