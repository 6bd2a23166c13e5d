/** What a value of the package prints, from `plain_blocks`. */
export type Block =
  | { kind: "heading" | "text"; text: string }
  | { kind: "bullets"; items: string[] }
  | { kind: "table"; header: string[]; rows: string[][]; labels: number };

/** Its first `labels` columns are words, and the rest are figures. */
export function Table(props: { name: string; header: string[]; rows: string[][]; labels?: number }) {
  const align = (place: number) => (place < (props.labels ?? 1) ? undefined : "figure");
  return (
    <div className="scrolls" tabIndex={0} role="group" aria-label={props.name}>
      <table>
        <thead>
          <tr>
            {props.header.map((cell, place) =>
              cell ? (
                <th key={place} className={align(place)}>
                  {cell}
                </th>
              ) : (
                <td key={place} />
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, line) => (
            <tr key={line}>
              {row.map((cell, place) => (
                <td key={place} className={align(place)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const Bullets = ({ items }: { items: string[] }) => (
  <ul className="bullets">
    {items.map((item, place) => (
      <li key={place}>{item}</li>
    ))}
  </ul>
);

export const Blocks = ({ blocks }: { blocks: Block[] }) => (
  <div className="stack">
    {blocks.map((block, place) => {
      if (block.kind === "table") return <Table key={place} name={block.header.join(", ")} {...block} />;
      if (block.kind === "bullets") return <Bullets key={place} items={block.items} />;
      return block.kind === "heading" ? <h3 key={place}>{block.text}</h3> : <p key={place}>{block.text}</p>;
    })}
  </div>
);
