import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { StatusEntry } from '../murph/status';
import { send } from './host';

export function StatusJson({ cards }: { cards: readonly StatusEntry[] }): VNode {
  const text = JSON.stringify(cards, null, 2);
  const [copied, setCopied] = useState<string>();

  function copy(): void {
    send({ kind: 'copy', text });
    setCopied(text);
  }

  return (
    <section class="status-json" aria-label="Status JSON">
      <header>
        <h2>Status JSON</h2>
        <button class="action" aria-live="polite" onClick={copy} onBlur={() => setCopied(undefined)}>
          {copied === text ? 'Copied' : 'Copy'}
        </button>
      </header>
      <p class="caption">
        This plugin’s entries in <code>/api/integrations/status</code>, when not connected.
      </p>
      <pre tabIndex={0}>{text}</pre>
    </section>
  );
}
