/** The server is at `$MURPH_URL`, else on this machine at `$MURPH_PORT` or this one. */
export const DEFAULT_PORT = 5173;

/** None of these needs a login. */
export const ROUTES = {
  health: '/api/health',
  plugins: '/api/plugins/status',
  reload: '/api/plugins/reload',
  integrations: '/api/integrations/status',
  /** The newest first. It takes `?limit=`. */
  runs: '/api/gateway/runs',
} as const;

export function eventsRoute(run: string): string {
  return `${ROUTES.runs}/${encodeURIComponent(run)}/events`;
}

export function sessionRoute(session: string): string {
  return `/api/gateway/sessions/${encodeURIComponent(session)}`;
}

/** The `service` in the answer of the health route. */
export const SERVICE_NAME = 'murph';

/** The integrations route's `error` until a chat workspace is connected. */
export const NO_WORKSPACE = 'workspace_required';

/** One entry of `plugins`, in the answer of that route or of the reload route. A failed plugin's `id` is its folder's name. */
export interface PluginStatus {
  readonly id: string;
  readonly root: string;
  readonly status: 'loaded' | 'failed';
  readonly error?: string;
  readonly capabilities?: { readonly integrations?: readonly string[]; readonly skills?: readonly string[] };
}
