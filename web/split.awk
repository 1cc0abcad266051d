# Reads the page's call graph, and lists the functions of each later part in a file of `folder`.
# A function on the wrong side still works, but has its part fetched sooner.

BEGIN {
  modules["code"] = "(app::code|wavebits::(isa|run|flow|matrix|listing)" \
    "|wavebits::read::asm::(emitter|instruction|link))::"
  # What only a paste, a file or a dialog needs.
  modules["tools"] = "(wavebits::(export::(body|kernel|metadata)|report|build|lesson::(diagram|search)|read::(paste|metadata|triton|locate))" \
    "|wavebits_web::protocol|app::(paste|drops|gpu_picker|document::export)" \
    "|app::files::(baseline|cells|connection|details|differences|kernels|listing|summary|table|toolbar)" \
    "|app::teach::(author|generations|help|qr|search|share)|qrcodegen|bincode|gloo_worker)::"
  # A link with no code calls these.
  early = "::(supply_with|export::(Props|kernel::commands)|report::r600)"
}

NR == 1, /^  }/ { next } # The key of the graph.
/ -> / { calls[$2] = calls[$2] "\n" $4; next }
/fillcolor="white"/ { defined[++count] = $2 }
/fillcolor="gray"|rounded/ { entries[$2] }

# The part whose modules `name` has after `before`.
function part_by(name, before) {
  if (name in views) return views[name]
  if (name ~ early) return ""
  if (name ~ (before modules["tools"])) return "tools"
  return name ~ (before modules["code"]) ? "code" : ""
}

# Gives `part` all that `root` reaches without passing through another part's modules.
function claim(root, part,    queued, done, name, own, callees, at) {
  queue[queued = 1] = root
  for (done = 1; done <= queued; done++) {
    name = queue[done]
    own = part_by(name, "^<?")
    if (name in parts || (own != "" && own != part)) continue
    parts[name] = part
    for (at = split(calls[name], callees, "\n"); at > 1; at--) queue[++queued] = callees[at]
  }
}

# Yew's `view` has a component inlined, and a name that does not say which. What it calls does.
function place_view(name,    callees, at, part) {
  for (at = split(calls[name], callees, "\n"); at > 1; at--) {
    part = part_by(callees[at], "^<?")
    if (part != "" && callees[at] ~ /^<?app::/) views[name] = part
  }
}

END {
  for (name in entries) if (name ~ /Stateful>::view/) place_view(name)
  # Generic code that is reached only through the table goes with the types that it names.
  # Not so a closure's drop: equal ones were merged, under the name of any one.
  for (name in entries) {
    if (part_by(name, "") == "" || name ~ /^core::ptr::drop_in_place<<?app::.*closure/) claim(name, "first")
  }
  for (at = 1; at <= count; at++) if (part_by(defined[at], "") == "code") claim(defined[at], "code")
  # The tools are cut from what the code leaves, so they are numbered without it.
  for (at = 1; at <= count; at++) {
    part = defined[at] in parts ? parts[defined[at]] : "tools"
    if (part == "tools") print at - 1 - moved >(folder "/tools")
    if (part == "code") {
      print at - 1 >(folder "/code")
      moved++
    }
  }
}
