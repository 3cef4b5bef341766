import { disk } from '../files/disk';
import { fromNative } from '../files/native-path';
import { relative } from '../files/paths';
import { NO_WORKSPACE, type PluginStatus, ROUTES, SERVICE_NAME } from '../murph/api';
import { CARD_STATES } from '../murph/card';
import type { StatusEntry } from '../murph/status';
import type { Reloaded } from '../protocol/install';
import { error, info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import { maskSecretsIn } from '../run/secrets/in-text';
import { type Answer, ApiFailure, type MurphApi } from './api';

const NEXT_STEPS: Record<ApiFailure['kind'], string> = {
  down: '',
  slow: 'It may still be reloading.',
  'not-murph': 'Check the URL.',
  error: "Murph's log may say more.",
  cancelled: 'The files are in its home all the same, and it may have reloaded.',
};

/** Has Murph reload, and gives its own verdict on the plugin in that folder of that home. */
export async function reload(api: MurphApi, home: string, folder: string): Promise<Reloaded> {
  const failure = (verdict: Reloaded['verdict'], message: string): Reloaded => ({
    verdict,
    cards: [],
    remarks: [error(maskSecretsIn(message))],
  });
  try {
    const plugin = (await reloadAll(api)).find((each) => isSameFolder(each, home, folder));
    if (!plugin)
      return failure('not-listed', `Murph at ${api.url} reloaded, but does not see this folder. It uses another home.`);
    if (plugin.status !== 'loaded') return failure('failed', `Murph refused the plugin: ${plugin.error}`);
    const { cards, remarks } = await cardsOf(api, plugin.capabilities?.integrations ?? []);
    return { verdict: 'loaded', cards, remarks: [info('Murph loaded it.'), ...remarksOnPath(plugin), ...remarks] };
  } catch (thrown) {
    if (!(thrown instanceof ApiFailure)) throw thrown;
    return failure(thrown.kind, `${thrown.message} ${NEXT_STEPS[thrown.kind]}`.trim());
  }
}

async function reloadAll(api: MurphApi): Promise<PluginStatus[]> {
  // Nothing is posted to a server that has not said who it is.
  const health = await api.ask('GET', ROUTES.health);
  if (health.status >= 500) throw failed(`The health check of ${api.url}`, health);
  if (health.body.service !== SERVICE_NAME) throw api.notMurph(ROUTES.health, health.status);
  const { status, body } = await api.ask('POST', ROUTES.reload).catch((thrown: unknown) => {
    const hasEnded = thrown instanceof ApiFailure && thrown.kind === 'down';
    const message = 'Murph stopped answering during the reload. A plugin can end its process as it loads.';
    throw hasEnded ? new ApiFailure('error', message) : thrown;
  });
  if (status !== 200) throw failed("Murph's reload", { status, body });
  if (!Array.isArray(body.plugins)) throw api.notMurph(ROUTES.reload, status);
  return body.plugins.map(Object);
}

function failed(what: string, { status, body }: Answer): ApiFailure {
  return new ApiFailure('error', `${what} failed with status ${status}${body.error ? `: ${body.error}` : ''}.`);
}

/** In a container Murph knows the home by another path. A path that exists here too has to be the same one. */
function isSameFolder({ root }: PluginStatus, home: string, folder: string): boolean {
  if (
    !String(root)
      .replaceAll('\\', '/')
      .endsWith(`/${relative(home, folder)}`)
  )
    return false;
  return !disk.list(fromNative(root)) || disk.realPath(fromNative(root)) === disk.realPath(folder);
}

/** A Murph on another machine, with a copy of its own, gives the same answer as one that has this home mounted. */
function remarksOnPath({ root }: PluginStatus): Remark[] {
  if (root.startsWith('~') || disk.list(fromNative(root))) return [];
  return [
    info(
      `Murph gives its folder as ${root}, which is not on this machine. Unless that is this folder, mounted there, Murph runs another copy.`,
    ),
  ];
}

async function cardsOf(api: MurphApi, ids: readonly string[]): Promise<Pick<Reloaded, 'cards' | 'remarks'>> {
  const without = (remark: Remark): Pick<Reloaded, 'cards' | 'remarks'> => ({ cards: [], remarks: [remark] });
  if (ids.length === 0) return { cards: [], remarks: [] };
  try {
    const { status, body } = await api.ask('GET', ROUTES.integrations);
    if (body.error === NO_WORKSPACE) return without(info('Murph has no chat workspace yet, so it shows no cards.'));
    if (!Array.isArray(body.integrations))
      return without(
        warning(
          maskSecretsIn(`Murph could not list its cards (status ${status}): ${body.error ?? 'it gave no reason'}`),
        ),
      );
    const entries = (body.integrations.map(Object) as StatusEntry[]).filter(({ provider }) =>
      ids.includes(String(provider)),
    );
    return {
      cards: entries.map(({ provider, status }) => ({ provider: String(provider), status })),
      remarks: ids.map((id) =>
        remarkOn(
          id,
          entries.find(({ provider }) => provider === id),
        ),
      ),
    };
  } catch (thrown) {
    if (!(thrown instanceof ApiFailure)) throw thrown;
    return without(warning(`Its card could not be read. ${thrown.message}`));
  }
}

function remarkOn(id: string, entry: StatusEntry | undefined): Remark {
  if (!entry) return warning(`Murph shows no card for ${id}.`);
  const { name = id, status, source, errorMessage = '' } = entry;
  const state =
    status === 'connected' ? (source === 'env' ? 'env' : 'stored') : status === 'disconnected' ? status : 'reconnect';
  const message = `The ${name} card says: ${CARD_STATES[state]}. ${maskSecretsIn(String(errorMessage))}`.trim();
  return state === 'reconnect' ? warning(message) : info(message);
}
