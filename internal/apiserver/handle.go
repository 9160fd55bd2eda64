package apiserver

// Handle is embedded by pipeline.Cluster, so that the project's other packages can get at its server.
type Handle struct{ server *Server }

// Hold returns a Handle of s.
func Hold(s *Server) Handle { return Handle{s} }

func (h Handle) held() *Server { return h.server }

// Of returns the server behind a *pipeline.Cluster.
func Of(cluster interface{ held() *Server }) *Server { return cluster.held() }
