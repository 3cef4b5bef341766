import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Place, Written } from '../protocol/view';
import { send } from './host';

/** Whether the places on this part of the page were found in text that has changed since. */
export const IsStale = createContext(false);

/** Goes to the source. It is no `<button>`, since the text in one cannot wrap along with its neighbours. */
export function SourceLink({ at, children }: { at: Place; children: ComponentChildren }): VNode {
  const isStale = useContext(IsStale);
  const reveal = (): void => send({ kind: 'reveal', at, isStale });
  return (
    <span
      class="source-link"
      role="link"
      tabIndex={0}
      title={`Go to ${at.path.slice(at.path.lastIndexOf('/') + 1)}, line ${at.range.start.line + 1}`}
      onClick={reveal}
      onKeyDown={({ key }) => key === 'Enter' && reveal()}
    >
      {children}
    </span>
  );
}

/** Lets a narrow column break a name or a path after its separators, not in the middle of a word. */
export function breakable(text: string): ComponentChildren {
  return text.split(/(?<=\w[./_])(?=\w)/).flatMap((part, index) => (index === 0 ? [part] : [<wbr />, part]));
}

/** A value of the author's, linked to where it is written. */
export function Value({ of: { text, at } }: { of: Written }): VNode {
  return (
    <SourceLink at={at}>
      {text ? breakable(text) : <i class="muted">{text === '' ? 'empty' : 'known only when it runs'}</i>}
    </SourceLink>
  );
}
