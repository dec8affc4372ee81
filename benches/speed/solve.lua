-- For wrk: every request is a point that has not been asked before.
function init(arguments)
  math.randomseed(tonumber(arguments[1]))
end

function request()
  local query = string.format("?alpha=%.15f&rho=%.15f", math.random(), math.random())
  return wrk.format("GET", wrk.path .. query)
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(string.format("%d %f %f %d", summary.requests, summary.duration / 1e6, latency:percentile(99) / 1e3, failed))
end
