// Lays out the blocks in data.json. Every string there is printed as it stands.
#let data = json("data.json")
#let (ink, muted, rule, faint) = (rgb("#1c2330"), rgb("#586170"), rgb("#aab1bb"), rgb("#f1f4f7"))
#let (navy, rust, sand, sky) = (rgb("#14375e"), rgb("#a8430f"), rgb("#fdeedb"), rgb("#a3c6e2"))
#let sans = "DejaVu Sans"
#let margin = 20mm
#let short(words, most) = {
  let letters = words.clusters()
  if letters.len() > most { letters.slice(0, most - 1).join() + "…" } else { words }
}

#set document(title: data.title, author: data.maker, date: none)
#set page(paper: data.paper, margin: (x: margin, top: 18mm, bottom: 21mm), footer: context {
  set text(font: sans, size: 7pt, fill: muted)
  grid(
    columns: (1fr, auto),
    inset: (top: 5pt),
    stroke: (top: 0.4pt + rule),
    short(data.title, 70) + " · " + data.maker,
    counter(page).display("1 / 1", both: true),
  )
})
#set text(font: ("Libertinus Serif", sans), size: 11pt, fill: ink, hyphenate: false, ligatures: false)
#set par(leading: 0.6em, spacing: 0.95em)
#set list(marker: text(fill: rust, "▪"), spacing: 0.7em)
// A very long word may break anywhere.
#show regex("\S{25,}"): word => word.text.clusters().join(box())
#show heading: set text(font: sans, fill: navy, weight: "bold")
#show heading.where(level: 1): it => block(
  above: 22pt, below: 10pt, width: 100%, inset: (bottom: 5pt), stroke: (bottom: 1.2pt + rust), sticky: true,
  text(size: 14pt, it.body),
)
#show heading.where(level: 2): it => block(above: 15pt, below: 7pt, sticky: true, text(size: 0.9em, it.body))

#let draw-table(it, compact) = {
  set text(font: sans, size: if compact { 7.4pt } else { 7.8pt })
  set par(leading: 0.45em)
  show regex("\S{17,}"): word => word.text.clusters().join(box())
  let side(x) = if x < it.labels { left } else if it.shaded { center } else { right }
  block(above: 8pt, below: 11pt, breakable: it.long, table(
    columns: it.widths.map(width => width * 1fr),
    align: (x, y) => side(x) + if y == 0 { bottom } else { horizon },
    inset: (x: if compact { 2.5pt } else { 4.5pt }, y: if compact { 4.1pt } else { 3.8pt }),
    stroke: if it.shaded { 0.5pt + white } else { none },
    fill: (_, y) => if y == 0 { navy } else if calc.even(y) and not it.shaded { faint },
    table.header(..it.header.map(cell => text(fill: white, weight: "bold", size: 0.94em, cell))),
    ..it.rows.enumerate().map(((y, row)) => row.enumerate().map(((x, (cell, tint))) => {
      let remark = if it.remarks != () and x >= it.labels { it.remarks.at(y).at(x - it.labels) } else { "" }
      let body = if y in it.headings { text(fill: navy, strong(cell)) } else if remark == "" { cell } else { strong(cell) + linebreak() + text(size: 0.85em, remark) }
      table.cell(breakable: false, ..if tint != none { (fill: rgb(tint)) }, body)
    })).flatten(),
    table.hline(stroke: 0.5pt + rule),
  ))
}

#let draw-figure(it) = layout(room => {
  let scale = calc.min(0.84, room.width / (it.width * 1in), 205mm / (it.height * 1in))
  block(above: 10pt, below: 12pt, width: 100%, breakable: false, {
    if it.caption != "" { block(below: 4pt, inset: (top: 5pt), text(font: sans, size: 8.5pt, weight: "bold", it.caption)) }
    align(center, image("charts.pdf", page: it.page, width: scale * it.width * 1in, alt: it.description))
  })
})

// Places are in points from the top left.
#let draw-shape(it) = {
  let paint(colour) = if colour != none { rgb(colour) }
  let points(pair) = pair.map(each => each * 1pt)
  if it.shape == "words" {
    let words = text(size: it.size * 1pt, fill: rgb(it.colour), weight: if it.bold { "bold" } else { "regular" }, it.text)
    // The box is wider than any line, so that none wraps.
    let (side, shift) = (left: (left, 0pt), center: (center, 500pt), right: (right, 1000pt)).at(it.align)
    place(dx: it.x * 1pt - shift, dy: (it.y - 0.38 * it.size) * 1pt, box(width: 1000pt, align(side, words)))
  } else if it.shape == "window" {
    let (x, y, width, height) = points(it.box)
    place(dx: x, dy: y, box(width: width, height: height, clip: true, it.shapes.map(draw-shape).join()))
  } else {
    let stroke = if it.edge != none { (paint: rgb(it.edge), thickness: it.thickness * 1pt, dash: it.dash, join: "round") }
    if it.shape == "path" {
      let (first, ..rest) = it.points.map(points)
      place(curve(fill: paint(it.fill), stroke: stroke, curve.move(first), ..rest.map(curve.line), ..if it.closed { (curve.close(mode: "straight"),) }))
    } else {
      let (x, y, width, height) = points(it.box)
      place(dx: x, dy: y, rect(width: width, height: height, radius: it.radius * 1pt, fill: paint(it.fill), stroke: stroke))
    }
  }
}

#let draw-drawing(it) = block(above: 10pt, below: 12pt, width: 100%, breakable: false, {
  set text(font: sans)
  if it.caption != "" { block(below: 7pt, inset: (top: 5pt), text(size: 8.5pt, weight: "bold", it.caption)) }
  block(above: 0pt, width: it.width * 1pt, height: it.height * 1pt, it.shapes.map(draw-shape).join())
})

#let draw-story(it) = {
  let edge = if it.won { navy } else { rust }
  block(width: 100%, above: 13pt, below: 13pt, inset: (left: 11pt, y: 3pt), stroke: (left: 3pt + edge), breakable: it.paragraphs.len() > 1, {
    block(below: 7pt, sticky: true, {
      set text(font: sans)
      text(size: 9.5pt, weight: "bold", fill: edge, it.title)
      h(1fr)
      box(text(size: 7.5pt, fill: muted, it.aside))
    })
    for (lead, words) in it.paragraphs { par(if lead != "" { strong(lead + ". ") } + words) }
  })
}

#let draw(it, compact: false) = {
  if it.kind == "Section" {
    if it.new_page { pagebreak(weak: true) }
    heading(level: 1, it.title)
  } else if it.kind == "Heading" {
    heading(level: 2, bookmarked: not compact, it.text)
  } else if it.kind == "Paragraph" {
    par(it.text)
  } else if it.kind == "Small" {
    par(leading: 0.5em, text(size: 0.84em, fill: muted, it.text))
  } else if it.kind == "Bullets" {
    list(tight: false, ..it.items.map(item => [#item]))
  } else if it.kind == "Table" {
    draw-table(it, compact)
  } else if it.kind == "Figure" {
    draw-figure(it)
  } else if it.kind == "Drawing" {
    draw-drawing(it)
  } else if it.kind == "Story" {
    draw-story(it)
  } else if it.kind == "Callout" {
    let (edge, ground) = if it.warning { (rust, sand) } else { (navy, faint) }
    block(width: 100%, above: 11pt, below: 11pt, inset: (x: 11pt, y: 9pt), fill: ground, stroke: (left: 3pt + edge), breakable: false, {
      block(below: 6pt, text(font: sans, size: 0.82em, weight: "bold", fill: edge, it.title))
      it.text
    })
  } else if it.kind == "Stats" {
    block(above: 14pt, below: 14pt, grid(
      columns: it.items.map(_ => 1fr),
      inset: (x: 9pt, y: 3pt),
      stroke: (left: 0.6pt + rule),
      ..it.items.map(((value, label)) => {
        set text(font: sans)
        block(below: 6pt, text(size: 17pt, weight: "bold", fill: navy, value))
        text(size: 7.5pt, fill: muted, label)
      }),
    ))
  } else if it.kind == "Columns" {
    set text(size: 8.6pt) if it.compact
    grid(
      columns: it.columns.map(_ => 1fr),
      gutter: 14pt,
      ..it.columns.map(column => for piece in column { draw(piece, compact: it.compact) }),
    )
  } else if it.kind == "FinePrint" {
    set text(size: 9pt)
    block(breakable: it.blocks.any(piece => piece.at("items", default: ()).len() > 14), for piece in it.blocks { draw(piece) })
  } else if it.kind == "Contents" {
    show outline.entry: set block(above: 7pt)
    outline(title: none, depth: 1)
  } else {
    panic("unknown block " + it.kind)
  }
}

#block(
  width: 100%, fill: navy, outset: (x: margin, top: 18mm), stroke: (bottom: 3pt + rust), below: 18pt,
  inset: (top: if data.cover { 42mm } else { 0mm }, bottom: if data.cover { 14mm } else { 8mm }),
  {
    set text(font: sans, fill: white)
    let size = if data.title.len() > 70 { 13pt } else if data.cover { 30pt } else if data.title.len() > 34 { 17pt } else { 22pt }
    block(below: 11pt, text(size: 8.5pt, weight: "bold", fill: sky, upper(data.kind)))
    block(below: 12pt, par(leading: 0.45em, text(size: size, weight: "bold", data.title)))
    if data.answer != "" { block(below: 11pt, par(leading: 0.5em, text(size: 12.5pt, data.answer))) }
    text(size: 9.5pt, fill: sky, data.subtitle)
  },
)
// The last chart or short table goes with the closing note, so that the note has no page to itself.
#let closing = {
  let note = data.blocks.position(piece => piece.kind == "FinePrint")
  let before = if data.cover or note == none { () } else { range(calc.max(note - 4, 0), note - 1) }
  let held = before.filter(at => data.blocks.at(at).kind in ("Table", "Figure", "Drawing")).at(-1, default: none)
  if held == none or data.blocks.at(held).at("long", default: false) { () } else { range(held, note - 1) }
}
#for (at, piece) in data.blocks.enumerate() {
  // The words that introduce a table or chart stay with it.
  let opens = at > 0 and data.blocks.at(at - 1).kind in ("Section", "Heading") and piece.kind == "Paragraph"
  let next = data.blocks.at(at + 1, default: (kind: none)).kind
  let leads = piece.kind == "Paragraph" and piece.text.ends-with(":")
  let stays = leads or opens and next in ("Table", "Figure", "Drawing", "Story") or at in closing and piece.kind not in ("Section", "Heading", "Story")
  if stays { block(sticky: true, width: 100%, draw(piece)) } else { draw(piece) }
}
