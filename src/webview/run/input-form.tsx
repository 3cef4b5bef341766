import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { InputField } from '../../protocol/run';
import type { InputDraft } from '../../protocol/run-panel';
import { Tabs } from '../tabs';
import { switched, textIn } from './input';

export interface Fault {
  readonly fault: string;
  readonly field?: string;
}

interface Props {
  fields?: readonly InputField[];
  draft: InputDraft;
  fault?: Fault;
  onChange(draft: InputDraft): void;
  onFault(fault: Fault): void;
}

/** A tool's input, as a form made from its schema or as raw JSON. */
export function InputForm({ fields, draft, fault, onChange, onFault }: Props): VNode {
  const chosen = 'json' in draft ? 'json' : 'form';
  function choose(tab: typeof chosen): void {
    const other = tab === chosen ? draft : switched(draft, fields!);
    if ('fault' in other) onFault(other);
    else onChange(other);
  }

  const body =
    'json' in draft ? (
      <textarea
        class="code"
        aria-label="Input as JSON"
        aria-invalid={fault !== undefined}
        rows={Math.min(14, Math.max(4, draft.json.split('\n').length))}
        spellcheck={false}
        value={draft.json}
        onInput={({ currentTarget }) => onChange({ json: currentTarget.value })}
      />
    ) : (
      <div class="fields">
        {fields?.map((field) => (
          <Field
            key={field.name}
            field={field}
            text={textIn(draft, field.name)}
            isFaulty={fault?.field === field.name}
            onChange={(text) => onChange({ fields: { ...draft.fields, [field.name]: text } })}
          />
        ))}
        {fields?.length === 0 && <p class="muted">This tool takes no input.</p>}
      </div>
    );
  return (
    <div class="entry">
      {fields ? (
        <Tabs label="Input" tabs={{ form: 'Form', json: 'JSON' }} chosen={chosen} onChoose={choose}>
          {body}
        </Tabs>
      ) : (
        body
      )}
    </div>
  );
}

interface FieldProps {
  field: InputField;
  text: string;
  isFaulty: boolean;
  onChange(text: string): void;
}

function Field({ field, text, isFaulty, onChange }: FieldProps): VNode {
  const { name, type, required, description, choices = [true, false] } = field;
  const id = useId();
  const control = {
    id,
    value: text,
    'aria-required': required,
    'aria-invalid': isFaulty,
    'aria-describedby': description && `${id}-about`,
    onInput: ({ currentTarget }: Event) => onChange((currentTarget as HTMLInputElement).value),
  };
  const placeholder = field.default === undefined ? undefined : JSON.stringify(field.default);
  const facts = [type === 'json' && 'JSON', type === 'number' && type, required && 'required'].filter(Boolean);
  return (
    <div class="field">
      <label for={id}>
        <code>{name}</code> <span class="muted">{facts.join(', ')}</span>
      </label>
      {type === 'choice' || type === 'boolean' ? (
        <select {...control}>
          <option value="">(not set)</option>
          {choices.map((choice) => (
            <option value={JSON.stringify(choice)}>
              {typeof choice === 'string' ? choice : JSON.stringify(choice)}
            </option>
          ))}
        </select>
      ) : type === 'json' ? (
        <textarea {...control} class="code" rows={2} spellcheck={false} placeholder={placeholder} />
      ) : (
        <input {...control} type="text" spellcheck={false} placeholder={placeholder} />
      )}
      {description && (
        <p id={`${id}-about`} class="hint">
          {description}
        </p>
      )}
    </div>
  );
}
