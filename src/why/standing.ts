// How a plugin stands in Murph now. Each of these also explains a turn in which it had no part.
import type { Note } from '../protocol/why';
import { listOf } from '../text/words';
import type { Subject, SubjectConnector } from './subject';

export function standingOf(subject: Subject): Note[] {
  const { id, status, connectors, notInstalled } = subject;
  const absent = notLoaded(subject);
  if (absent) return [absent];
  const loaded: Note = { cause: 'loaded', severity: 'ok', message: `Murph has loaded ${id}.` };
  const differs: Note = {
    cause: 'copy-differs',
    severity: 'warning',
    message: `Murph's copy lacks ${listOf(notInstalled, 'and')}, which your files have.`,
    remedy: 'Install the plugin again.',
  };
  return [
    ...(status ? [loaded] : []),
    ...(notInstalled.length > 0 ? [differs] : []),
    ...connectors.flatMap((each) => notConnected(each) ?? keyUnreadable(each) ?? connected(each) ?? []),
    ...connectors.flatMap(neverCalled),
  ];
}

export function notLoaded({ id, status }: Subject): Note | undefined {
  const note = { cause: 'not-loaded', severity: 'error' } as const;
  if (status === 'not-listed') {
    const remedy = 'Install it into the home of this Murph, as a copy and not a link, and have Murph reload.';
    return { ...note, message: `${id} is not loaded: Murph does not list it.`, remedy };
  }
  if (!status || status.status === 'loaded') return undefined;
  const message = `${id} is not loaded. Murph refused it: ${typeof status.error === 'string' ? status.error : 'it gave no reason.'}`;
  return { ...note, message, remedy: 'Mend what the check reports, and install it again.' };
}

export function notConnected({ id, card, envKey = 'its envKey' }: SubjectConnector): Note | undefined {
  const note = { cause: 'not-connected', severity: 'error' } as const;
  if (card === 'not-listed') {
    const message = `${id} is not connected: Murph shows no card for it.`;
    return { ...note, message, remedy: 'Remove its distributions, or add "team" to them.' };
  }
  if (!card || card.status === 'connected') return undefined;
  const setVariable = `${envKey} where Murph runs, and restart Murph.`;
  return {
    ...note,
    message: `${id} is not connected, so Murph has switched off its sources and the skills and tools that need it.`,
    // For a path, Connect changes another setting.
    remedy: card.authType === 'path' ? `Set ${setVariable}` : `Press Connect on its card, or set ${setVariable}`,
  };
}

/** Murph shows a stored key in preference to the variable, so the variable may be set as well. */
export function keyUnreadable({ id, card, envKey, missesStoredKey }: SubjectConnector): Note | undefined {
  if (typeof card !== 'object' || card.source !== 'credentials' || !missesStoredKey) return undefined;
  return {
    cause: 'key-unreadable',
    severity: 'warning',
    message: `${id} is connected with a stored key that its code cannot read: it reads only ${envKey}, and Murph does not put the key there.`,
    remedy: `Apply the quick fix of stored-credential-unread, or set ${envKey} where Murph runs too.`,
  };
}

function connected({ id, card, envKey }: SubjectConnector): Note | undefined {
  if (typeof card !== 'object') return undefined;
  const how = card.source === 'env' ? `through ${envKey}` : 'with a stored key';
  return { cause: 'connected', severity: 'ok', message: `${id} is connected ${how}.` };
}

export function neverCalled({ tools }: SubjectConnector): Note[] {
  return tools.flatMap(({ name, obstacle }): Note[] =>
    obstacle ? [passedOver(`Murph never calls ${name}, because ${obstacle}.`)] : [],
  );
}

export function passedOver(message: string): Note {
  const remedy = 'A search calls only tools with retrievalEligible: true, a "query" input and no other required one.';
  return { cause: 'tool-never-called', severity: 'warning', message, remedy };
}
