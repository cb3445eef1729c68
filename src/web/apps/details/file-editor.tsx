import { File as FileIcon } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { App } from '../../../protocol/apps.ts';
import { Placeholder } from '../../parts/placeholder.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useLoaded } from '../../state/use-loaded.ts';
import { saveFile } from '../downloads.ts';
import { ItemList } from './item-list.tsx';
import { TextEditor } from './text-editor.tsx';
import { Waiting } from './waiting.tsx';

const route = api.apps[':id'];
const largestEdited = 2e6;
const needed = ['index.html', 'manifest.json'];

export function FileEditor({ app }: { app: App }): ReactNode {
  const t = useText();
  const param = { id: app.id };
  const files = useLoaded(async () => (await route.files.$get({ param })).json(), app.updatedAt);
  const [wanted, choose] = useState('index.html');
  const names = files.value ?? [];
  const path = [wanted, ...needed].find((name) => names.includes(name));
  if (!files.value) return <Waiting on={files} />;
  return (
    <div className="browser">
      <ItemList
        names={names}
        chosen={path}
        choose={choose}
        addLabel={t({ en: 'New file', zh: '新建文件' })}
        add={(name) => route.file.$put({ param, query: { path: name }, json: { text: '' } })}
      />
      {path && <OneFile key={path} app={app} path={path} />}
    </div>
  );
}

function OneFile({ app, path }: { app: App; path: string }): ReactNode {
  const request = { param: { id: app.id }, query: { path } };
  const content = useLoaded(async () => {
    const file = new File([await (await route.file.$get(request)).blob()], path.replace(/.*\//, ''), { type: 'application/octet-stream' });
    return { file, text: await textOf(file) };
  }, app.updatedAt);
  if (!content.value) return <Waiting on={content} />;
  return (
    <TextEditor
      id={`file ${app.id} ${path}`}
      name={path}
      text={content.value.text}
      save={(text) => route.file.$put({ ...request, json: { text } })}
      remove={needed.includes(path) ? undefined : () => route.file.$delete(request)}
    >
      <NotText file={content.value.file} />
    </TextEditor>
  );
}

/** Null unless saving it again would change nothing. */
async function textOf(file: File): Promise<string | null> {
  if (file.size > largestEdited) return null;
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await file.arrayBuffer());
  return text.includes('\0') || new Blob([text]).size !== file.size ? null : text;
}

function NotText({ file }: { file: File }): ReactNode {
  const t = useText();
  const [picture, setPicture] = useState<string>();
  useEffect(() => {
    if (!/\.(png|jpe?g|gif|webp|avif|ico)$/i.test(file.name)) return;
    const url = URL.createObjectURL(file);
    setPicture(url);
    return () => URL.revokeObjectURL(url);
  }, [file]);
  if (picture) return <img src={picture} alt={file.name} />;
  return (
    <Placeholder icon={FileIcon} title={t({ en: 'This file cannot be edited here', zh: '这个文件无法在此编辑' })}>
      <p>{t({ en: 'It is not UTF-8 text of up to 2 MB.', zh: '它不是 2 MB 以内的 UTF-8 文本。' })}</p>
      <button type="button" onClick={() => saveFile(file)}>
        {t({ en: 'Download', zh: '下载' })}
      </button>
    </Placeholder>
  );
}
