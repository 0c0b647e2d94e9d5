package temporal

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
)

// DefaultTaskQueue is where coordinators and workers meet, unless another is named.
const DefaultTaskQueue = "gg"

// The variables that Temporal's own tools read.
const (
	AddressVariable    = "TEMPORAL_ADDRESS"
	namespaceVariable  = "TEMPORAL_NAMESPACE"
	keyVariable        = "TEMPORAL_API_KEY"
	tlsVariable        = "TEMPORAL_TLS"
	certVariable       = "TEMPORAL_TLS_CLIENT_CERT_PATH"
	certKeyVariable    = "TEMPORAL_TLS_CLIENT_KEY_PATH"
	authorityVariable  = "TEMPORAL_TLS_SERVER_CA_CERT_PATH"
	serverNameVariable = "TEMPORAL_TLS_SERVER_NAME"
)

const requestTimeout = 10 * time.Second

// Server says where a task queue is. A blank namespace or task queue has its default.
type Server struct{ Address, Namespace, TaskQueue string }

func (s Server) String() string {
	return fmt.Sprintf("the task queue %s of the namespace %s at %s", s.TaskQueue, s.Namespace, s.Address)
}

// connection is a client that has reached its task queue.
type connection struct {
	client.Client
	Server
	identity string
}

// dial connects, and takes the API key out of the environment so that no child inherits it.
func (s Server) dial(ctx context.Context, name string) (*connection, error) {
	s.Address = strings.TrimSpace(s.Address)
	s.Namespace = cmp.Or(s.Namespace, variable(namespaceVariable), client.DefaultNamespace)
	s.TaskQueue = ascii(cmp.Or(s.TaskQueue, DefaultTaskQueue))
	host, port, err := net.SplitHostPort(s.Address)
	if number, _ := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || host == "" || strings.ContainsAny(host, "/@ ") {
		return nil, errors.New("write Temporal's address as HOST:PORT, such as localhost:7233")
	}
	machine, _ := os.Hostname()
	options := client.Options{
		HostPort: s.Address, Namespace: s.Namespace,
		Identity: ascii(cmp.Or(name, fmt.Sprintf("%d@%s", os.Getpid(), machine))),
		Logger:   log.NewStructuredLogger(slog.New(slog.DiscardHandler)),
	}
	// The SDK waits up to 10 s between tries to connect, which would make an outage that much longer.
	options.ConnectionOptions.DialOptions = []grpc.DialOption{grpc.WithConnectParams(grpc.ConnectParams{
		Backoff:           backoff.Config{BaseDelay: 200 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
		MinConnectTimeout: requestTimeout,
	})}
	key := variable(keyVariable)
	if key != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(key)
	}
	if options.ConnectionOptions.TLS, err = tlsSettings(key != ""); err != nil {
		return nil, err
	}
	options.ConnectionOptions.TLSDisabled = options.ConnectionOptions.TLS == nil
	if err := os.Unsetenv(keyVariable); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	dialled, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("cannot reach a Temporal server at %s: %s", s.Address, strings.TrimPrefix(err.Error(), "failed reaching server: "))
	}
	c := &connection{dialled, s, options.Identity}
	if _, err := c.workers(ctx); err != nil {
		c.Close()
		if _, absent := errors.AsType[*serviceerror.NamespaceNotFound](err); absent {
			return nil, fmt.Errorf("the Temporal server at %s has no namespace %q: name one with --namespace", s.Address, s.Namespace)
		}
		return nil, fmt.Errorf("cannot use %s: %w", s, err)
	}
	return c, nil
}

// workers names those that have polled lately. It asks about workflow tasks, for which even a busy worker polls.
func (c *connection) workers(ctx context.Context) (names []string, _ error) {
	const longestPoll = 75 * time.Second
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	queue, err := c.DescribeTaskQueue(ctx, c.TaskQueue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	for _, poller := range queue.GetPollers() {
		if time.Since(poller.GetLastAccessTime().AsTime()) < longestPoll {
			names = append(names, poller.GetIdentity())
		}
	}
	return names, err
}

// tlsSettings are nil for a plain connection. A key or any TLS variable turns TLS on, unless TEMPORAL_TLS is false.
func tlsSettings(hasKey bool) (*tls.Config, error) {
	cert, certKey, authority := variable(certVariable), variable(certKeyVariable), variable(authorityVariable)
	settings := &tls.Config{ServerName: variable(serverNameVariable)}
	wanted := hasKey || cert+certKey+authority+settings.ServerName != ""
	if text := variable(tlsVariable); text != "" {
		var err error
		if wanted, err = strconv.ParseBool(text); err != nil {
			return nil, fmt.Errorf("%s must be true or false", tlsVariable)
		}
	}
	if !wanted {
		return nil, nil
	}
	if cert != "" || certKey != "" {
		pair, err := tls.LoadX509KeyPair(cert, certKey)
		if err != nil {
			return nil, fmt.Errorf("%s and %s must name a certificate and its key: %w", certVariable, certKeyVariable, err)
		}
		settings.Certificates = []tls.Certificate{pair}
	}
	if authority != "" {
		text, err := os.ReadFile(authority)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", authorityVariable, err)
		}
		if settings.RootCAs = x509.NewCertPool(); !settings.RootCAs.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("%s: %s holds no PEM certificate", authorityVariable, authority)
		}
	}
	return settings, nil
}

// ascii percent-encodes what a gRPC header cannot hold. The SDK puts names in headers.
func ascii(name string) string {
	var text strings.Builder
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' {
			fmt.Fprintf(&text, "%%%02X", b)
		} else {
			text.WriteByte(b)
		}
	}
	return text.String()
}

func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }
