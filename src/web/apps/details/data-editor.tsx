import { Database } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { App } from '../../../protocol/apps.ts';
import { Placeholder } from '../../parts/placeholder.tsx';
import { api } from '../../state/api.ts';
import { useText } from '../../state/text.ts';
import { useWatched } from '../../state/use-loaded.ts';
import { ItemList } from './item-list.tsx';
import { TextEditor } from './text-editor.tsx';
import { Waiting } from './waiting.tsx';

const route = api.apps[':id'].data;

export function DataEditor({ app: { id } }: { app: App }): ReactNode {
  const t = useText();
  const data = useWatched([`app-data ${id}`], async () => new Map(await (await route.$get({ param: { id } })).json()));
  const [wanted, choose] = useState<string>();
  if (!data.value) return <Waiting on={data} />;

  const keys = [...data.value.keys()];
  const key = wanted !== undefined && data.value.has(wanted) ? wanted : keys[0];
  const stored = (key !== undefined && data.value.get(key)) || '';
  // JSON is laid out for reading only if it can be put back exactly as it was.
  const isLaidOut = /^[[{]/.test(stored) && asJson(stored) === stored;
  const put = (name: string, value: string | null) => route.$put({ param: { id }, json: { key: name, value } });
  const broken = t({ en: 'This is no longer valid JSON, so the app may fail to read it.', zh: '这已不是有效的 JSON，应用可能无法读取。' });
  return (
    <div className="browser">
      <ItemList names={keys} chosen={key} choose={choose} addLabel={t({ en: 'New key', zh: '新建键' })} add={(name) => put(name, '')} />
      {key === undefined ? (
        <Placeholder icon={Database} title={t({ en: 'This app has stored nothing', zh: '这个应用还没有保存数据' })} />
      ) : (
        <TextEditor
          key={key}
          id={`data ${id} ${key}`}
          name={key}
          text={(isLaidOut && asJson(stored, 2)) || stored}
          doubt={(text) => (isLaidOut && !asJson(text) ? broken : undefined)}
          save={(text) => put(key, (isLaidOut && asJson(text)) || text)}
          remove={() => put(key, null)}
        />
      )}
    </div>
  );
}

function asJson(text: string, indent?: number): string | undefined {
  try {
    return JSON.stringify(JSON.parse(text), null, indent);
  } catch {
    return undefined;
  }
}
