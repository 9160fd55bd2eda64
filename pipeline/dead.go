package pipeline

// ReasonDeadRule means that the server never runs a rule in that part of the schema.
const ReasonDeadRule Reason = "DeadRule"
