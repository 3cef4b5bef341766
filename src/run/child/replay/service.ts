import type http from 'node:http';
import type net from 'node:net';
import { isDeepStrictEqual } from 'node:util';
import type { Replay } from '../../job';
import { bytesOf } from '../../recording/bodies';
import type { Fault } from '../../recording/faults';
import type { RecordedRequest, RecordedResponse } from '../../recording/format';
import { asksTheSame, nearest, recordedRequest } from '../../recording/requests';
import { compressed, decompressed } from '../bodies';
import { report } from '../events';
import { headersOf, urlOf } from '../guard/requests';
import { masker } from '../secrets';
import type { Answer } from './network';

const UNRECORDED: Fault = { error: { message: 'The recording has no such request', ms: 1 } };

/** Plays the service's part. Each recorded exchange is used once, for the first request that asks for the same. */
export function serviceOf({ exchanges, drill, isApproximate }: Replay): Answer {
  const unused = new Set(exchanges.keys());

  function match(request: RecordedRequest): number | undefined {
    const candidates = [...unused].filter((index) => exchanges[index]!.request.method === request.method);
    const alike = candidates.filter((index) => asksTheSame(exchanges[index]!.request, request));
    // Requests for the ranges of one file, or for two accounts, differ only in their headers.
    const same =
      alike.find((index) => isDeepStrictEqual(exchanges[index]!.request.headers, request.headers)) ?? alike[0];
    const index = same ?? (isApproximate ? nearest(request, exchanges, candidates) : undefined);
    if (index !== undefined) unused.delete(index);
    return index;
  }

  return (incoming, outgoing, client) => {
    const chunks: Buffer[] = [];
    incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
    incoming.on('end', () => {
      const request = requestOf(incoming, Buffer.concat(chunks), client);
      const index = match(request);
      report({ kind: 'served', request, index });
      const isFailing = drill && (index === undefined || index >= drill.from);
      play(isFailing ? drill.fault : index === undefined ? UNRECORDED : exchanges[index]!, outgoing, client);
    });
  };
}

function requestOf(incoming: http.IncomingMessage, bytes: Buffer, client: net.Socket): RecordedRequest {
  const { method = 'GET', url: path = '/', rawHeaders } = incoming;
  const headers = headersOf(rawHeaders);
  const { href } = urlOf(method, `${'encrypted' in client ? 'https' : 'http'}://${headers.host}`, path);
  const body = decompressed(bytes, headers['content-encoding']) ?? bytes;
  return recordedRequest({ method, url: href, headers, body }, masker());
}

function play({ response, error }: Fault, outgoing: http.ServerResponse, client: net.Socket): void {
  if (response) setTimeout(() => send(response, outgoing, !error && !response.isUnfinished), response.ms);
  if (error) setTimeout(() => client.destroy(Object.assign(new Error(error.message), { code: error.code })), error.ms);
}

function send(response: RecordedResponse, outgoing: http.ServerResponse, isWhole: boolean): void {
  const { 'content-encoding': encoding, ...headers } = response.headers ?? {};
  const plain = bytesOf(response);
  // It is packed again, since a connector on `node:http` unpacks it by itself.
  const packed = encoding === undefined || plain.length === 0 ? undefined : compressed(plain, encoding);
  const body = packed ?? plain;
  outgoing.sendDate = false;
  outgoing.writeHead(response.status, {
    ...(isWhole && { 'content-length': body.length }),
    ...(headers as http.OutgoingHttpHeaders),
    ...(packed && { 'content-encoding': String(encoding) }),
    // No connection outlives its request, so none reaches the next test.
    connection: 'close',
  });
  if (isWhole) return void outgoing.end(body);
  outgoing.flushHeaders();
  outgoing.write(body);
}
