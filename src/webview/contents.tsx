import type { VNode } from 'preact';
import type { PluginDetail } from '../protocol/view';

/** Links to the parts of the page. With several connectors, each leads to the first that has such a part. */
export function Contents({ detail: { connectors } }: { detail: PluginDetail }): VNode | null {
  if (connectors.length === 0) return null;
  const count = (list: 'tools' | 'sources'): number => connectors.flatMap((connector) => connector[list]).length;
  const parts = [
    { title: 'Answers', selector: '.lead' },
    { title: 'Card', selector: '.connector' },
    { title: 'Tools', selector: '[aria-label=Tools]:has(.members)', count: count('tools') },
    { title: 'Sources', selector: '[aria-label="Context sources"]:has(.members)', count: count('sources') },
    { title: 'Touches', selector: '.touches' },
    { title: 'JSON', selector: '.status-json' },
  ];
  return (
    <nav aria-label="On this page">
      {parts
        .filter((part) => part.count !== 0)
        .map(({ title, selector }) => (
          <button onClick={() => goTo(selector)}>{title}</button>
        ))}
    </nav>
  );
}

/** The focus goes along, so that Tab continues from there. */
function goTo(selector: string): void {
  const part = document.querySelector<HTMLElement>(selector)!;
  part.tabIndex = -1;
  part.focus({ preventScroll: true });
  part.scrollIntoView();
}
