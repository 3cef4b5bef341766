/**
 * One entry of `GET /api/integrations/status`. Murph copies the author's values unchecked,
 * so any of them may be missing or of the wrong type.
 */
export interface StatusEntry {
  provider: unknown;
  name?: unknown;
  description?: unknown;
  authType?: unknown;
  credentialLabel?: unknown;
  status: 'disconnected' | 'connected' | 'reconnect_required';
  source?: 'credentials' | 'env';
  envKey?: unknown;
  installPath?: unknown;
  tools: unknown[];
  contextSources: unknown[];
  canDisconnect: boolean;
  metadata: Record<string, unknown>;
  errorMessage?: string;
}
