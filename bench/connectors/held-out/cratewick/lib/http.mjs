const RETRY_DELAYS = [150, 400];
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class JsonClient {
  constructor(baseUrl) {
    this.baseUrl = baseUrl;
  }

  headers() {
    return { Accept: 'application/json' };
  }

  async getJson(path, query = {}) {
    const url = `${this.baseUrl}${path}?${new URLSearchParams(query).toString()}`;
    let failure;
    for (let tries = 0; tries <= RETRY_DELAYS.length; tries += 1) {
      if (tries > 0) await wait(RETRY_DELAYS[tries - 1]);
      let response;
      try {
        response = await fetch(url, { method: 'GET', headers: this.headers(), signal: AbortSignal.timeout(1500) });
      } catch (cause) {
        failure = new Error(`No answer from ${path}`, { cause });
        continue;
      }
      if (response.ok) return JSON.parse(await response.text());
      failure = new Error(`${path} failed with status ${response.status}`);
      if (response.status < 500) break;
    }
    throw failure;
  }
}
