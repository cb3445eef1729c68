// Builds what the browser loads: the interface, and the libraries for apps.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { bundledFiles } from './notices.ts';
import { builtInRegistry } from './presets.ts';

/** Without this the builder's own NODE_ENV would decide which variant of a library is bundled. */
export const forRelease = { minify: true, metafile: true, define: { 'process.env.NODE_ENV': '"production"' } } as const;

export interface PublicFiles {
  /** By address. */
  files: Map<string, Blob>;
  /** The files that went into them. */
  sources: string[];
}

export async function buildPublic(): Promise<PublicFiles> {
  const sources: string[] = [];

  async function build(entry: string, config: Partial<Bun.BuildConfig>): Promise<Bun.BuildArtifact[]> {
    const result = await Bun.build({ ...forRelease, target: 'browser', entrypoints: [entry], ...config });
    sources.push(...bundledFiles(result));
    return result.outputs;
  }
  const bundled = async (entry: string): Promise<Blob> => new Blob(await build(entry, { format: 'iife' }));

  /** A file that its makers have bundled already, with the other packages that they put `inside` it. */
  async function prebuilt(path: string, inside: string[] = []): Promise<string> {
    sources.push(...[path, ...inside].map((name) => `node_modules/${name}`));
    return (await Bun.file(`node_modules/${path}`).text()).replace(/^\/\/# sourceMappingURL=.*$/m, '');
  }

  const hashed = 'assets/[name]-[hash].[ext]';
  const naming = { entry: '[name].[ext]', chunk: hashed, asset: hashed };
  const page = await build('src/web/index.html', { splitting: true, publicPath: '/', naming });
  const chart = await prebuilt('chart.js/dist/chart.umd.min.js', ['@kurkle/color']);
  const dayjsPlugins = ['relativeTime', 'isoWeek', 'customParseFormat', 'duration'];
  const dayjsFiles = ['dayjs.min', 'locale/zh-cn', ...dayjsPlugins.map((name) => `plugin/${name}`)].map((name) => `dayjs/${name}.js`);
  const dayjsSetUp = dayjsPlugins.map((name) => `dayjs.extend(dayjs_plugin_${name});`).join('');
  const joined = async (paths: string[], setUp = ''): Promise<Blob> =>
    new Blob([[...(await Promise.all(paths.map((path) => prebuilt(path)))), setUp].join('\n;')]);
  const katex = 'node_modules/katex/dist';
  const fonts = readdirSync(join(katex, 'fonts')).filter((name) => name.endsWith('.woff2'));
  const katexFiles = ['katex.min.css', ...fonts.map((name) => `fonts/${name}`)];
  const files = new Map([
    ...page.map((output): [string, Blob] => [output.path, output]),
    ...builtInRegistry(),
    ['libs/bridge.js', await bundled('src/frame/bridge/main.ts')],
    ['libs/check/host-page.js', await bundled('src/frame/check/host-page.ts')],
    ['libs/check/probe.js', await bundled('src/frame/check/probe.ts')],
    ['libs/standalone/start.js', await bundled('src/frame/standalone/start.ts')],
    ['libs/cards/page.js', await bundled('src/frame/cards/page.ts')],
    ['libs/cards/page.css', await bundled('src/frame/cards/page.css')],
    ['libs/charts/page.js', await bundled('src/frame/charts/page.ts')],
    ['libs/replies/preview.js', await bundled('src/frame/replies/preview.ts')],
    [
      'libs/replies/diagram.js',
      new Blob([await prebuilt('@mermaid-js/tiny/dist/mermaid.tiny.js'), '\n;', await bundled('src/frame/replies/diagram.ts')]),
    ],
    ...katexFiles.map((name): [string, Blob] => [`libs/katex/${name}`, Bun.file(join(katex, name))]),
    ...readdirSync('src/web/install').map((name): [string, Blob] => [`libs/install/${name}`, Bun.file(join('src/web/install', name))]),
    ['libs/jade.css', await bundled('src/frame/styles/jade.css')],
    ['libs/chart.umd.min.js', new Blob([chart, '\n', await bundled('src/frame/chart-theme.ts')])],
    ['libs/vue.global.prod.js', await joined(['vue/dist/vue.global.prod.js'])],
    ['libs/marked.min.js', await joined(['marked/lib/marked.umd.js'])],
    ['libs/purify.min.js', await joined(['dompurify/dist/purify.min.js'])],
    ['libs/papaparse.min.js', await joined(['papaparse/papaparse.min.js'])],
    ['libs/sortable.min.js', await joined(['sortablejs/Sortable.min.js'])],
    ['libs/dayjs.min.js', await joined(dayjsFiles, dayjsSetUp)],
    // It would cut every character down to one byte.
    ['libs/qrcode.min.js', await joined(['qrcode-generator/dist/qrcode.js'], "qrcode.stringToBytes = qrcode.stringToBytesFuncs['UTF-8'];")],
  ]);
  for (const output of page) if (output.path.endsWith('.html')) files.set(output.path, withServedLinks(await output.text()));
  return { files, sources };
}

/** The server has these files at fixed addresses, so the bundler must not look for them. */
function withServedLinks(html: string): Blob {
  const links = [
    ...['variables', 'custom'].map((name) => `<link rel="stylesheet" href="/theme/${name}.css">`),
    '<link rel="manifest" href="/libs/install/manifest.webmanifest">',
    '<link rel="apple-touch-icon" href="/libs/install/icon-192.png">',
  ];
  return new Blob([html.replace('</head>', `${links.join('')}</head>`)]);
}

export async function writeCompressed(folder: string, files: Map<string, Blob>): Promise<void> {
  const writing = Array.from(files, async ([path, content]) =>
    Bun.write(join(folder, `${path}.br`), await promisify(brotliCompress)(await content.arrayBuffer())),
  );
  await Promise.all(writing);
}
