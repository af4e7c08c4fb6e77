// Debian has only OpenSSL 3, which code of the years before it cannot be built or loaded with.
import { condaCreate } from '../../core/image/layers.ts';
import { namedBy, type Plan } from '../ecosystem.ts';
import { step } from './plan.ts';

const PREFIX = '/opt/openssl';
/** OpenSSL 1.1 hid the fields of these structures. */
const HIDDEN = '(?:EVP_(?:MD|CIPHER)_CTX|EVP_PKEY|HMAC_CTX|RSA|DSA|DH|BIGNUM|X509|SSL_CTX)';

const SIGNS: { version: string; pattern: RegExp }[] = [
  {
    version: '1.1',
    pattern:
      /Header expansion error|only compatible with OpenSSL|lib(?:ssl|crypto)\.so\.1\.1: cannot open|undefined (?:reference to .|symbol: )FIPS_mode/,
  },
  {
    version: '1.0',
    pattern: new RegExp(
      String.raw`Unable to detect OpenSSL version|lib(?:ssl|crypto)\.so\.1\.0\.0: cannot open|incomplete type(?:def)? .${HIDDEN}\b|aggregate .${HIDDEN} \w+. has incomplete type|storage size of .\w+. isn.t known\n.*\| +${HIDDEN} `,
    ),
  },
];

/** The repair `openssl VERSION`, if a log shows code that was written for an older OpenSSL. */
export function opensslRepairs(log: string): string[] {
  const sign = SIGNS.findLast(({ pattern }) => pattern.test(log));
  return sign ? [`openssl ${sign.version}`] : [];
}

/** Debian's own programs keep OpenSSL 3, since the libraries of each version have another name. */
export function withOldOpenssl(plan: Plan, repairs: readonly string[]): Plan {
  const version = SIGNS.findLast((sign) => namedBy(repairs, 'openssl').includes(sign.version))?.version;
  if (!version) return plan;
  const { recipe } = plan;
  const { env, dependencies } = recipe;
  const before = (name: string, folder: string) => ({ [name]: env[name] ? `${folder}:${env[name]}` : folder });
  const install = [
    // Its dependencies would take the place of Debian's compiler libraries.
    condaCreate(PREFIX, '--no-deps', `openssl=${version}`),
    `echo ${PREFIX}/lib > /etc/ld.so.conf.d/openssl.conf && ldconfig`,
  ];
  return {
    ...plan,
    recipe: {
      ...recipe,
      env: {
        ...env,
        OPENSSL_DIR: PREFIX,
        OPENSSL_ROOT_DIR: PREFIX,
        ...before('CPATH', `${PREFIX}/include`),
        ...before('LIBRARY_PATH', `${PREFIX}/lib`),
        ...before('PKG_CONFIG_PATH', `${PREFIX}/lib/pkgconfig`),
      },
      dependencies: { ...dependencies, install: [...install.map((run) => step(run)), ...dependencies.install] },
      evidence: [...recipe.evidence, { choice: 'OpenSSL', value: version, source: 'the code fails with a later one' }],
    },
  };
}
