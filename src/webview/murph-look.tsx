import type { VNode } from 'preact';
import { type Card, CARD_STATES, type CardButton, type CardState, type ConnectDialog } from '../murph/card';

interface CardRowProps {
  card: Card;
  state: CardState;
  onPress(button: CardButton): void;
}

export function CardRow({ card: { dot, name, lines, buttons }, state, onPress }: CardRowProps): VNode {
  return (
    <div class="murph card">
      <div class="card-text">
        <strong>
          <span class={`dot ${dot}`} role="img" aria-label={CARD_STATES[state]} />
          {name}
        </strong>
        {lines.map(({ text, code }) => (
          <p>
            {text}
            {code && <code>{code}</code>}
          </p>
        ))}
      </div>
      <div class="card-buttons">
        {buttons.map((button) => (
          <button class={button === 'Connect' ? 'primary' : undefined} onClick={() => onPress(button)}>
            {button}
          </button>
        ))}
      </div>
    </div>
  );
}

interface DialogProps {
  dialog: ConnectDialog;
  onClose(): void;
  onConnect(): void;
}

export function Dialog({ dialog, onClose, onConnect }: DialogProps): VNode {
  return (
    <div class="murph dialog">
      <header>
        <div>
          <p class="eyebrow">{dialog.name}</p>
          <p class="title">{dialog.title}</p>
        </div>
        <button class="plain" onClick={onClose}>
          Close
        </button>
      </header>
      <p class="lead">{dialog.description}</p>
      <label>
        <span class="eyebrow">{dialog.label}</span>
        <input type={dialog.field as 'text'} disabled />
      </label>
      <p class="hint">{dialog.hint}</p>
      <footer>
        <button onClick={onClose}>Cancel</button>
        <button class="primary" onClick={onConnect}>
          Connect
        </button>
      </footer>
    </div>
  );
}
