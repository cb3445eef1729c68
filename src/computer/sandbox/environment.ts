import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../store/home.ts';
import { variablesNamed } from '../variables.ts';

const certificateVariables =
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(CURL|REQUESTS)_CA_BUNDLE|PIP_CERT|GIT_SSL_CAINFO|CARGO_HTTP_CAINFO)$/;
const toolchains = /^(VIRTUAL_ENV|JAVA_HOME|GOROOT|RUSTUP_HOME|PYENV_ROOT|NVM_DIR|DEVELOPER_DIR|SDKROOT)$/;
const harmless = /^(LANG|LANGUAGE|LC_\w+|TZ|USER|LOGNAME|CONDA_PREFIX|GOPATH|RUSTUP_TOOLCHAIN|PYENV_VERSION)$/;
const forTheDesktop =
  /^(SSH_AUTH_SOCK|GIT_SSH(_COMMAND)?|GPG_TTY|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|XDG_\w+|SHELL|TMPDIR|DOCKER_(HOST|CONTEXT)|CONTAINER_HOST|(HTTPS?|ALL|NO)_PROXY|SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|TEMP|TMP|USERNAME|USERPROFILE|(LOCAL)?APPDATA|Program(Data|Files.*)|PSModulePath|CommonProgram.*|ProgramW6432|PUBLIC|ALLUSERSPROFILE|COMPUTERNAME|OS|PROCESSOR_ARCHITECTURE|NUMBER_OF_PROCESSORS)$/i;

/** Nothing waits for a key press or draws in colour. */
const unattended = {
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  PYTHONUNBUFFERED: '1',
  PYTHONUTF8: '1',
  PYTHONDONTWRITEBYTECODE: '1',
  MPLBACKEND: 'Agg',
  npm_config_update_notifier: 'false',
};

export function unconfinedEnvironment(env: Environment, home: string, searchPath: string): Record<string, string> {
  return {
    ...variablesNamed(env, harmless, toolchains, certificateVariables, forTheDesktop),
    ...unattended,
    HOME: home,
    PATH: searchPath,
  };
}

/** The home folder cannot be written to, so what tools keep there goes to the temporary folder. */
export function confinedEnvironment(temporary: string): Record<string, string> {
  const folders = {
    XDG_CACHE_HOME: 'cache',
    XDG_CONFIG_HOME: 'config',
    XDG_STATE_HOME: 'state',
    npm_config_cache: 'npm',
    YARN_CACHE_FOLDER: 'yarn',
    BUN_INSTALL_CACHE_DIR: 'bun',
    PIP_CACHE_DIR: 'pip',
    MPLCONFIGDIR: 'matplotlib',
    GOCACHE: 'go-build',
    GRADLE_USER_HOME: 'gradle',
  };
  return { LANG: 'C.UTF-8', ...unattended, TMPDIR: temporary, ...within(temporary, folders) };
}

export function toolchainEnvironment(env: Environment): Record<string, string> {
  return variablesNamed(env, harmless, toolchains, certificateVariables);
}

/** The folders and files that those variables name. */
export function toolchainPaths(env: Environment): string[] {
  return Object.values(variablesNamed(env, toolchains, certificateVariables));
}

/** For a chat that downloads packages. Until then these tools read the user's own stores. */
export function ownPackageStores(temporary: string): Record<string, string> {
  return { ...within(temporary, { CARGO_HOME: 'cargo', GOMODCACHE: 'go-modules' }), GOFLAGS: '-modcacherw' };
}

function within(temporary: string, folders: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(folders).map(([name, folder]) => [name, `${temporary}/.tools/${folder}`]));
}

/** The registries that the user has set in place of the usual ones, without any password in their address. */
export function mirrorsOf(env: Environment, home: string): Record<string, string> {
  const setting = (pattern: RegExp, ...files: string[]): string | undefined =>
    files.map((file) => pattern.exec(textOf(file.startsWith('/') ? file : join(home, file)))?.[1]).find(Boolean);
  const index = env.PIP_INDEX_URL ?? setting(/^index-url\s*=\s*(\S+)/m, '.config/pip/pip.conf', '.pip/pip.conf', '/etc/pip.conf');
  const addresses = {
    npm_config_registry: env.npm_config_registry ?? env.NPM_CONFIG_REGISTRY ?? setting(/^registry\s*=\s*(\S+)/m, '.npmrc'),
    PIP_INDEX_URL: index,
    UV_DEFAULT_INDEX: env.UV_DEFAULT_INDEX ?? index,
    GOPROXY: (env.GOPROXY ?? setting(/^GOPROXY=(\S+)/m, '.config/go/env'))?.split(/[,|]/)[0],
  };
  return Object.fromEntries(
    Object.entries(addresses).flatMap(([name, address = '']) => {
      const url = URL.parse(address);
      return url?.hostname ? [[name, url.origin + url.pathname]] : [];
    }),
  );
}

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
