// From the name that code imports to the package that provides it.
import { captures, unique } from '../../core/util/text.ts';
import type { Tree } from '../../core/util/tree.ts';
import { normalName } from './requirement.ts';

const pairs = (text: string) =>
  new Map(
    text
      .trim()
      .split(/\s+/)
      .map((pair) => pair.split('=') as [string, string]),
  );

/** The packages whose name is not that of their module. */
const PACKAGE_OF_MODULE = pairs(`
  absl=absl-py allauth=django-allauth apiclient=google-api-python-client argon2=argon2-cffi attr=attrs Bio=biopython
  bs4=beautifulsoup4 bson=pymongo cairo=pycairo cassandra=cassandra-driver corsheaders=django-cors-headers
  cpuinfo=py-cpuinfo crispy_forms=django-crispy-forms Crypto=pycryptodome Cryptodome=pycryptodomex
  cv2=opencv-python-headless dateutil=python-dateutil debug_toolbar=django-debug-toolbar decouple=python-decouple
  django_filters=django-filter dns=dnspython docx=python-docx dotenv=python-dotenv environ=django-environ
  factory=factory-boy faiss=faiss-cpu fitz=pymupdf flask_restful=flask-restful gi=pygobject git=gitpython
  github=pygithub gitlab=python-gitlab google.api_core=google-api-core google.auth=google-auth
  google.oauth2=google-auth google.protobuf=protobuf google=protobuf googleapiclient=google-api-python-client
  graphql=graphql-core gridfs=pymongo grpc=grpcio grpc_tools=grpcio-tools guardian=django-guardian
  hamcrest=pyhamcrest imblearn=imbalanced-learn jose=python-jose jwt=pyjwt kafka=kafka-python ldap=python-ldap
  Levenshtein=python-levenshtein magic=python-magic markdown_it=markdown-it-py memcache=python-memcached
  mpl_toolkits=matplotlib mptt=django-mptt multipart=python-multipart MySQLdb=mysqlclient nacl=pynacl
  nose_parameterized=nose-parameterized OpenGL=pyopengl OpenSSL=pyopenssl opentelemetry=opentelemetry-sdk
  paho=paho-mqtt past=future PIL=pillow pkg_resources=setuptools pptx=python-pptx psycopg2=psycopg2-binary
  pylab=matplotlib pythonjsonlogger=python-json-logger pywt=pywavelets pyximport=cython rest_framework=djangorestframework
  ruamel=ruamel.yaml ruamel.yaml=ruamel.yaml serial=pyserial skimage=scikit-image sklearn=scikit-learn
  skopt=scikit-optimize slugify=python-slugify snappy=python-snappy socketio=python-socketio socks=pysocks
  taggit=django-taggit tlz=toolz umap=umap-learn usb=pyusb vcr=vcrpy websocket=websocket-client xdist=pytest-xdist
  xmlrunner=unittest-xml-reporting yaml=pyyaml zmq=pyzmq zope=zope.interface zope.interface=zope.interface
`);

/** Modules that only some Pythons come with. A package of such a name is a stranger's. */
export const OF_PYTHON_2 =
  '__builtin__|BaseHTTPServer|commands|ConfigParser|Cookie|cookielib|cPickle|cStringIO|exceptions|HTMLParser|httplib|Queue|sets|SimpleHTTPServer|SocketServer|StringIO|thread|Tkinter|urllib2|urlparse|UserDict|xmlrpclib';
export const REMOVED_IN_3 = 'asynchat|asyncore|audioop|cgi|crypt|distutils|imghdr|imp|lib2to3|pipes|smtpd|telnetlib';
export const ADDED_IN_3 = 'graphlib|importlib\\.(metadata|resources)|tomllib|zoneinfo';
const NOT_A_PACKAGE = new RegExp(`^(${OF_PYTHON_2}|${REMOVED_IN_3}|${ADDED_IN_3}|tkinter|winreg|msvcrt|tests?)$`);

/** Undefined for a module inside a package, as it is then the package's version that is wrong. */
export function packageOfModule(module: string): string | undefined {
  const known = PACKAGE_OF_MODULE.get(module);
  return known ?? (module.includes('.') || NOT_A_PACKAGE.test(module) ? undefined : module);
}

/** The names under which a project may have declared the package of a module. */
export function spellingsOf(module: string): string[] {
  const parts = module.split('.');
  const names = parts.map((_part, i) => parts.slice(0, i + 1).join('.')).reverse();
  const [top = ''] = parts;
  const usual = names.flatMap((name) => [PACKAGE_OF_MODULE.get(name) ?? [], name].flat());
  return unique([...usual, `python-${top}`, `py${top}`, `django-${top}`, `${top}-py`, `${top}-python`].map(normalName));
}

/** The modules that a source file imports by their full names, also within functions or through pytest. */
export function modulesIn(source: string): string[] {
  return unique([
    ...captures(source, /^[ \t]*from +(\w[\w.]*) +import\b/gm),
    ...captures(source, /^[ \t]*import +(\w[\w.]*)/gm),
    ...captures(source, /\bimportorskip\(\s*['"](\w[\w.]*)/g),
  ]);
}

/**
 * A stranger's package of the same name must not stand in for a module of the project, such as one that the fix adds.
 * A module within a package is not imported by its bare name, so it does not count.
 */
export function ownModules({ paths }: Tree): Set<string> {
  const packages = new Set(paths.flatMap((path) => /^(.*)\/__init__\.py$/.exec(path)?.[1] ?? []));
  const names = paths
    .filter((path) => /\.pyx?$/.test(path))
    .flatMap((path) => {
      const parts = path.replace(/\.pyx?$/, '').split('/');
      return parts.filter((_part, i) => !packages.has(parts.slice(0, i).join('/')));
    });
  return new Set(names);
}
