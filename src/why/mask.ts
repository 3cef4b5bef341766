import type { Report } from '../check/report';
import { SourceFile } from '../files/source-file';
import { MASK, redactor } from '../plugin/secrets';
import { kindOfName } from '../plugin/variable-names';
import type { Values } from '../run/environment';
import { maskSecretsIn } from '../run/secrets/in-text';
import { knownSecrets } from '../run/secrets/known';
import { Masker } from '../run/secrets/masker';

const AFTER_NAME = /(?<![\w-])([\w-]{1,40})(\\?["']?(?:=|: ?)\\?["']?)([\w.+/%~-]{8,}=*)/g;

/**
 * Murph's record keeps errors as they were thrown, and its key need not be known here.
 * So this masks the secrets that are known, and whatever stands where a credential would.
 */
export function maskFor(reports: readonly Report[], values: Values): (text: string) => string {
  const plugins = reports.map(({ plugin }) => plugin);
  const masker = new Masker(knownSecrets(plugins, values, {}));
  return (text) => {
    const known = reports.reduce((masked, { redact }) => redact(masked), maskSecretsIn(masker.mask(text)));
    return redactor([new SourceFile('', known)])(known).replace(
      AFTER_NAME,
      (whole, name: string, between: string, value: string) =>
        kindOfName(name) === 'secret' && (between === '=' || /\d/.test(value)) ? name + between + MASK : whole,
    );
  };
}
