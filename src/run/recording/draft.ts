import { isUtf8 } from 'node:buffer';
import { kindOfName } from '../../plugin/variable-names';
import type { RunRecord, RunRequest } from '../../protocol/run';
import type { Values } from '../environment';
import type { CapturedExchange } from '../job';
import type { Lineup } from '../lineup';
import type { Recorder } from '../record';
import { mapStrings, recordedBody } from './bodies';
import {
  FORMAT_VERSION,
  type RecordedBody,
  type RecordedExchange,
  type RecordedHeaders,
  type Recording,
} from './format';
import { portable, recordedRun } from './outcome';
import { recordedRequest } from './requests';
import type { StandIns } from './stand-ins';

/** A replay sets these itself. */
const FRAMING = /^(connection|keep-alive|transfer-encoding)$/;
/** These are meant for browsers and caches, and would only fill the file. */
const CLUTTER =
  /^(date|age|via|vary|server(-timing)?|alt-svc|nel|report(-to|ing-endpoints)|expect-ct|strict-transport-security|(content-security|referrer|permissions)-policy.*|cross-origin-.*|access-control-.*|x-(frame-options|xss-protection|content-type-options|powered-by)|cf-.*)$/;

/** A live run, with its secrets. It is kept in memory only. */
export interface Capture {
  readonly lineup: Lineup;
  readonly request: RunRequest;
  readonly values: Values;
  readonly record: RunRecord;
  readonly recorder: Recorder;
  readonly scratch: string;
}

/**
 * The run as a recording, with stand-ins for its secrets and no expected result yet.
 * `isExact`: replies keep their spacing and all their headers.
 */
export function draftOf(
  { lineup, request, values, record, recorder }: Capture,
  standIns: StandIns,
  isExact: boolean,
): Recording {
  function exchangeOf({ method, url, bodies, response, error, isUnfinished }: CapturedExchange): RecordedExchange {
    const [sent, received] = [Buffer.from(bodies!.sent, 'base64'), Buffer.from(bodies!.received, 'base64')];
    // A length is worked out again, unless it is all that the reply says of its body.
    const kept = Object.entries(response?.headers ?? {}).filter(([name]) =>
      name === 'content-length' ? method === 'HEAD' : !FRAMING.test(name) && (isExact || !CLUTTER.test(name)),
    );
    return {
      request: recordedRequest({ method, url, body: sent }, recorder.masker),
      response: response && {
        status: response.status,
        ms: response.ms,
        headers: headersWith(standIns, Object.fromEntries(kept) as RecordedHeaders),
        ...bodyWith(standIns, received, isExact),
        isUnfinished,
      },
      error: error && { ...error, message: standIns.replace(error.message) },
    };
  }

  const variables = Object.entries(values)
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([name, value = '']) => [name, portable(standIns.replace(value), lineup)]);
  const { input, thread, ask, focus, ...subject } = recordedRun(request, record);
  const exchanges = recorder.all('exchange').toSorted((a, b) => a.id - b.id);
  return {
    version: FORMAT_VERSION,
    run: { ...subject, ...mapStrings({ ask, input, thread, focus }, standIns.replace) },
    ...recorder.all('circumstances')[0]!.circumstances,
    variables: Object.fromEntries(variables),
    exchanges: exchanges.map(({ exchange }) => exchangeOf(exchange)),
    expected: null,
  };
}

/** A cookie, and a header that is named like a credential, get a stand-in however short they are. */
function headersWith(standIns: StandIns, headers: RecordedHeaders): RecordedHeaders {
  const replace = (name: string, value: string): string => {
    const standIn = (text: string): string => text && standIns.for({ text, origin: name });
    if (name === 'set-cookie') return value.replace(/(?<=^[^=;]*=)[^;]*/, standIn);
    const isCredential = /(token|secret|key|authorization)$/.test(name) && kindOfName(name) === 'secret';
    return isCredential ? standIn(value) : standIns.replace(value);
  };
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name, mapStrings(value, (text) => replace(name, text))]),
  );
}

function bodyWith({ replace }: StandIns, bytes: Buffer, isExact: boolean): RecordedBody {
  if (!isUtf8(bytes)) return recordedBody(Buffer.from(replace(bytes.toString('latin1')), 'latin1'));
  const { json } = recordedBody(bytes, isExact);
  if (json === undefined) return recordedBody(Buffer.from(replace(bytes.toString())), isExact);
  const withNumbers = (_key: string, value: unknown): unknown =>
    typeof value === 'number' && replace(String(value)) !== String(value) ? String(value) : value;
  return { json: mapStrings(JSON.parse(JSON.stringify(json), withNumbers), replace) };
}
