import type { Environment } from '../../store/home.ts';
import { isTermux } from '../variables.ts';
import { type DesktopCall, powerShell, runOnDesktop } from './program.ts';

export interface Note {
  title?: string | undefined;
  text: string;
}

/** Windows shows toasts only for a registered program, so they go under PowerShell's name. */
const toast = String.raw`
$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]
$xml = $manager::GetTemplateContent('ToastText02')
$lines = $xml.GetElementsByTagName('text')
$lines.Item(0).InnerText = $env:NOTE_TITLE
$lines.Item(1).InnerText = $env:NOTE_TEXT
$notifier = $manager::CreateToastNotifier('{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe')
$notifier.Show([Windows.UI.Notifications.ToastNotification]::new($xml))`;
const appleScript = 'on run words_\ndisplay notification (item 2 of words_) with title (item 1 of words_)\nend run';

let redirected: ((note: Note) => void) | undefined;

/** The desktop app shows this process's notifications itself, under its own name and icon. */
export function redirectNotifications(show: (note: Note) => void): void {
  redirected = show;
}

/** Shows a notification on this computer, with no window open. Throws a Problem where there is no desktop. */
export async function showNotification(note: Note, env: Environment): Promise<void> {
  if (redirected) return redirected(fitted(note));
  await runOnDesktop(notificationCall(note, isTermux(env) ? 'android' : process.platform), env);
}

export function notificationCall(note: Note, platform: NodeJS.Platform): DesktopCall {
  const { title, text } = fitted(note);
  if (platform === 'darwin') return { command: ['osascript', '-e', appleScript, '--', title, text] };
  if (platform === 'win32') return { command: powerShell(toast), variables: { NOTE_TITLE: title, NOTE_TEXT: text } };
  if (platform === 'android') return { command: ['termux-notification', `--title=${title}`], input: text };
  // notify-send reads backslash escapes in the body, and the desktop reads markup.
  const body = text.replace(/[&<>]/g, Bun.escapeHTML).replaceAll('\\', '\\\\');
  return { command: ['notify-send', '--app-name=Protean', '--', title, body], variables: { LC_ALL: 'C.UTF-8' } };
}

function fitted({ title, text }: Note): { title: string; text: string } {
  return { title: shorten(title || 'Protean', 100), text: shorten(text, 1000) };
}

function shorten(text: string, most: number): string {
  const shown = text.replaceAll('\0', '').toWellFormed();
  return shown.length > most ? `${shown.slice(0, most - 1).toWellFormed()}…` : shown;
}
