/** The server is at `$MURPH_URL`, else on this machine at `$MURPH_PORT` or this one. */
export const DEFAULT_PORT = 5173;

/** None of these needs a login. */
export const ROUTES = {
  health: '/api/health',
  reload: '/api/plugins/reload',
  integrations: '/api/integrations/status',
} as const;

/** The `service` in the answer of the health route. */
export const SERVICE_NAME = 'murph';

/** The integrations route's `error` until a chat workspace is connected. */
export const NO_WORKSPACE = 'workspace_required';

/** One entry of the reload route's `plugins`. A failed plugin's `id` is its folder's name. */
export interface PluginStatus {
  readonly id: string;
  readonly root: string;
  readonly status: 'loaded' | 'failed';
  readonly error?: string;
  readonly capabilities?: { readonly integrations?: readonly string[] };
}
