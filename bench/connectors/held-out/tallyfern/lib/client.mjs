import { clientSecret } from './secret.mjs';

export class ApiError extends Error {
  constructor(status, resource) {
    super(`Tallyfern returned ${status} for ${resource}`);
    this.name = 'ApiError';
    this.status = status;
  }
}

export class BillingClient {
  #token = null;
  #expiresAt = 0;

  constructor({ origin = 'https://billing.tallyfern.example', timeoutMs = 2500 } = {}) {
    this.origin = origin;
    this.timeoutMs = timeoutMs;
  }

  async #accessToken() {
    if (!this.#token || Date.now() > this.#expiresAt) {
      const response = await fetch(`${this.origin}/oauth/token`, {
        method: 'POST',
        body: new URLSearchParams({
          grant_type: 'client_credentials',
          client_secret: clientSecret(),
          scope: 'billing:read',
        }),
        signal: AbortSignal.timeout(this.timeoutMs),
      });
      if (!response.ok) throw new ApiError(response.status, 'sign-in');
      const grant = Object(await response.json());
      this.#token = grant.access_token;
      this.#expiresAt = Date.now() + (grant.expires_in - 60) * 1000;
    }
    return this.#token;
  }

  async #read(resource, filters, mayRetry = true) {
    const response = await fetch(`${this.origin}/api/${resource}?${new URLSearchParams(filters)}`, {
      headers: { accept: 'application/json', authorization: `Bearer ${await this.#accessToken()}` },
      signal: AbortSignal.timeout(this.timeoutMs),
    });
    if (response.status === 401 && mayRetry) {
      this.#token = null;
      return this.#read(resource, filters, false);
    }
    if (!response.ok) throw new ApiError(response.status, resource);
    return response.json();
  }

  async list(resource, search, limit = 5) {
    const { items = [] } = await this.#read(resource, { search, limit: String(limit), sort: '-issued_on' });
    return items;
  }

  async invoice(number) {
    try {
      return await this.#read(`invoices/${encodeURIComponent(number)}`, { expand: 'customer' });
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) return null;
      throw error;
    }
  }
}
