import { BookOpen, FolderPlus, LoaderCircle, NotebookPen, Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useSearchParams } from 'wouter';
import { BareProblem } from '../../protocol/bare-problem.ts';
import { describeProgress, describeReport } from '../../protocol/describe-knowledge.ts';
import type { AddReport } from '../../protocol/knowledge.ts';
import { FilePicker } from '../parts/file-picker.tsx';
import { FormDialog } from '../parts/form-dialog.tsx';
import { Placeholder } from '../parts/placeholder.tsx';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useWatched } from '../state/use-loaded.ts';
import { EmbeddingChoice } from './embedding-choice.tsx';
import { Hits } from './hits.tsx';
import { ItemLines, useItems } from './item-lines.tsx';
import { ItemView } from './item-view.tsx';
import { NoteDialog } from './note-dialog.tsx';

const mostFailuresShown = 5;

export function KnowledgePage(): ReactNode {
  const t = useText();
  const [params] = useSearchParams();
  const [query, setQuery] = useState('');
  const [dialog, setDialog] = useState<'note' | 'source' | 'clear'>();
  const [report, setReport] = useState<AddReport>();
  const picker = useRef<HTMLInputElement>(null);
  const { busy, problem, run } = useAction();
  const status = useWatched(['knowledge'], async () => (await api.knowledge.status.$get()).json());
  const items = useItems();

  const opened = params.get('item');
  if (opened) return <ItemView key={params.toString()} id={opened} start={Number(params.get('start'))} end={Number(params.get('end'))} />;

  async function upload(files: File[]): Promise<void> {
    const failures: AddReport['failures'] = [];
    for (const [index, file] of files.entries()) {
      await api.knowledge.uploads.$post({ query: { name: file.name } }, { init: { body: file } }).catch((error) => {
        const problem = BareProblem.from(error);
        if (problem.code === 'knowledge-stopped') throw problem;
        failures.push({ source: file.name, problem });
      });
      setReport({ added: index + 1 - failures.length, skipped: 0, failures });
    }
  }
  async function add(typed: string): Promise<void> {
    const sources = [typed.trim().replace(/^(["'])(.*)\1$/, '$2')];
    setReport(undefined);
    void run(async () => setReport(await (await api.knowledge.$post({ json: { sources } })).json()));
  }
  const close = (): void => setDialog(undefined);
  const progress = status.value?.progress;
  const sourceLabel = t({ en: 'Folder or link', zh: '文件夹或链接' });
  const searchLabel = t({ en: 'Search the knowledge base', zh: '搜索知识库' });
  const clearLabel = t({ en: 'Remove everything', zh: '全部移除' });
  return (
    <div className="sheet knowledge">
      <header className="row between">
        <h1>{t({ en: 'Knowledge', zh: '知识库' })}</h1>
        <span className="row">
          <button type="button" onClick={() => setDialog('note')}>
            <NotebookPen /> {t({ en: 'Note', zh: '笔记' })}
          </button>
          <button type="button" onClick={() => picker.current?.click()}>
            <Upload /> {t({ en: 'Files', zh: '文件' })}
          </button>
          <button type="button" onClick={() => setDialog('source')}>
            <FolderPlus /> {sourceLabel}
          </button>
        </span>
        <FilePicker ref={picker} onPick={(chosen) => run(() => upload(chosen))} />
      </header>
      {(progress || busy) && (
        <p className="row muted" role="status">
          <LoaderCircle className="spin" />
          <span className="grow">{t(progress ? describeProgress(progress) : { en: 'Reading…', zh: '正在读取…' })}</span>
          <button type="button" className="small" onClick={() => api.knowledge.stop.$post()}>
            {t({ en: 'Stop', zh: '停止' })}
          </button>
        </p>
      )}
      <ProblemNote problem={problem ?? items.problem} />
      {Boolean(report?.added || report?.skipped) && report && (
        <p className="muted" role="status">
          {t(describeReport(report))}
        </p>
      )}
      {report?.failures.slice(0, mostFailuresShown).map((failure) => (
        <ProblemNote key={failure.source} problem={failure.problem} />
      ))}
      {items.value?.length === 0 && (
        <Placeholder icon={BookOpen} title={t({ en: 'Nothing here yet', zh: '还没有内容' })}>
          <p>
            {t({
              en: 'Add notes, documents, folders or web pages. Protean brings up the passages that bear on what you ask.',
              zh: '添加笔记、文档、文件夹或网页。你提问时，Protean 会找出相关的段落。',
            })}
          </p>
        </Placeholder>
      )}
      {items.value && items.value.length > 0 && (
        <>
          <input
            type="search"
            aria-label={searchLabel}
            placeholder={searchLabel}
            value={query}
            onChange={({ target }) => setQuery(target.value)}
          />
          {query.trim() ? <Hits query={query} /> : <ItemLines items={items} />}
          <footer className="row between">
            {status.value && <EmbeddingChoice choice={status.value.embedding} />}
            <button type="button" className="small" onClick={() => setDialog('clear')}>
              {clearLabel}
            </button>
          </footer>
          <ProblemNote problem={status.value?.embeddingProblem ?? undefined} />
        </>
      )}
      {dialog === 'note' && <NoteDialog onClose={close} />}
      {dialog === 'source' && (
        <FormDialog
          title={sourceLabel}
          confirm={t({ en: 'Add', zh: '添加' })}
          field={{ label: t({ en: 'Path or web address', zh: '路径或网址' }), isFolder: true }}
          submit={add}
          onClose={close}
        >
          {t({
            en: 'A folder or a file, such as ~/Documents/Notes, is followed as it changes. A web page is read once.',
            zh: '文件夹或文件（如 ~/Documents/Notes）改动后会自动更新；网页只读取一次。',
          })}
        </FormDialog>
      )}
      {dialog === 'clear' && (
        <FormDialog
          title={clearLabel}
          confirm={t({ en: 'Remove', zh: '移除' })}
          danger
          submit={() => api.knowledge.$delete().then(() => setReport(undefined))}
          onClose={close}
        >
          {t({ en: 'All notes are deleted for good. Your files stay where they are.', zh: '所有笔记将被永久删除，你的文件不受影响。' })}
        </FormDialog>
      )}
    </div>
  );
}
