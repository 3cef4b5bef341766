import type { VNode } from 'preact';
import type { SentRequest } from '../../protocol/run';
import { ALLOWED_WORDS, grouped } from '../../protocol/wording';

export function Requests({ requests, isRunning }: { requests: readonly SentRequest[]; isRunning: boolean }): VNode {
  return (
    <table class="requests">
      <thead>
        <tr>
          {['Method', 'URL', 'Status', 'Time'].map((title) => (
            <th scope="col">{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {requests.map(({ method, url, by, allowedBy, status, error, ms }) => (
          <tr title={by ? `Sent by ${by}` : 'Sent while loading'}>
            <td>
              <code>{method}</code>
            </td>
            <td>
              <code>{url.split(/(?<=[/?&])(?=\w)/).flatMap((part) => [part, <wbr />])}</code>{' '}
              {allowedBy && <span class="chip warning">{ALLOWED_WORDS[allowedBy]}</span>}
              {error && <p class="hint">{error}</p>}
            </td>
            <td class={error || (status ?? 0) >= 400 ? 'failed' : undefined}>
              {status ?? (error ? 'failed' : isRunning ? '…' : 'none')}
            </td>
            <td>{ms !== undefined && `${grouped(ms)} ms`}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
