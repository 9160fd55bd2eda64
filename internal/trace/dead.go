package trace

// DeadRule is the reason for a rule in a part of the schema where the server runs none.
const DeadRule Reason = "DeadRule"
